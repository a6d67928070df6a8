package io.pumphouse.api.rows;

/** Floating-point numbers. */
public final class DoubleVector extends Vector {
    private final double[] values;

    public DoubleVector(int size) {
        super(DataType.DOUBLE, size);
        values = new double[size];
    }

    public double get(int row) {
        return values[row];
    }

    public void set(int row, double value) {
        values[row] = value;
    }

    @Override
    Vector takeValues(int[] rows) {
        DoubleVector taken = new DoubleVector(rows.length);
        for (int i = 0; i < rows.length; i++) {
            if (rows[i] >= 0) {
                taken.values[i] = values[rows[i]];
            }
        }
        return taken;
    }

    @Override
    void copyValue(int row, Vector from, int fromRow) {
        values[row] = ((DoubleVector) from).values[fromRow];
    }

    @Override
    Object box(int row) {
        return values[row];
    }

    @Override
    void unbox(int row, Object value) {
        values[row] = ((Number) value).doubleValue();
    }
}
