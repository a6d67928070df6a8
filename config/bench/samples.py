"""Invented rows, as CSV and in the formats that Pumphouse reads but does not write."""
import zipfile
from itertools import chain, islice
from struct import pack, pack_into

COLUMNS = ["id", "customer", "region", "quantity", "price"]
REGIONS = ["North", "South", "East", "West"]


def records(count):
    return ((n, f"Customer {n * 7919 % 50021}", REGIONS[n % 4], n % 97, n % 9973 / 4) for n in range(1, count + 1))


def table(count):
    return chain([COLUMNS], records(count))


def csv_lines(count):
    return (",".join(map(str, row)) + "\n" for row in table(count))


def markup(count, start, row, text, number, end):
    """Each template has one place for what it holds."""
    yield start
    for values in table(count):
        yield row % "".join((text if isinstance(value, str) else number) % value for value in values)
    yield end


def save(path, lines):
    with path.open("w") as file:
        file.writelines(lines)


def pack_zip(path, parts):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, pieces in parts.items():
            with archive.open(name, "w") as part:
                for piece in pieces:
                    part.write(piece.encode() if isinstance(piece, str) else piece)


def csv(path, count):
    save(path, csv_lines(count))


def zipped(path, count):
    pack_zip(path, {"rows.csv": csv_lines(count)})


def html(path, count):
    save(path, markup(count, "<html><table>", "<tr>%s</tr>\n", "<td>%s</td>", "<td>%s</td>", "</table></html>"))


def xml2003(path, count):
    space = "urn:schemas-microsoft-com:office:spreadsheet"
    start = f'<?xml version="1.0"?><Workbook xmlns="{space}" xmlns:ss="{space}"><Worksheet ss:Name="Rows"><Table>'
    text, number = (f'<Cell><Data ss:Type="{kind}">%s</Data></Cell>' for kind in ["String", "Number"])
    save(path, markup(count, start, "<Row>%s</Row>\n", text, number, "</Table></Worksheet></Workbook>"))


def ods(path, count):
    spaces = " ".join(f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ["office", "table", "text"])
    content = markup(
        count,
        f'<office:document-content {spaces}><office:body><office:spreadsheet><table:table table:name="Rows">',
        "<table:table-row>%s</table:table-row>",
        '<table:table-cell office:value-type="string"><text:p>%s</text:p></table:table-cell>',
        '<table:table-cell office:value-type="float" office:value="%s"/>',
        "</table:table></office:spreadsheet></office:body></office:document-content>",
    )
    pack_zip(path, {"mimetype": ["application/vnd.oasis.opendocument.spreadsheet"], "content.xml": content})


def xlsb(path, count):
    def record(kind, body=b""):
        return bytes([kind, len(body)] if kind < 128 else [kind & 127 | 128, kind >> 7, len(body)]) + body

    def text(value):
        return pack("<I", len(value)) + value.encode("utf-16-le")

    def cell(column, value):
        place = pack("<II", column, 0)
        return record(6, place + text(value)) if isinstance(value, str) else record(5, place + pack("<d", value))

    rows = (
        record(0, pack("<I", n)) + b"".join(cell(*place) for place in enumerate(values))
        for n, values in enumerate(table(count))
    )
    links = "<Relationships><Relationship Id='s' Type='x/worksheet' Target='s.bin'/></Relationships>"
    pack_zip(
        path,
        {
            "xl/workbook.bin": [record(156, pack("<II", 0, 1) + text("s") + text("Rows"))],
            "xl/_rels/workbook.bin.rels": [links],
            "xl/s.bin": chain([record(145)], rows, [record(146)]),
        },
    )


def xls(path, count):
    """The records of Excel 97 without their container, in as many sheets as its 65,536 rows make necessary."""

    def record(kind, body=b""):
        return pack("<HH", kind, len(body)) + body

    def substream(kind, body):
        return record(0x809, pack("<HH12x", 0x600, kind)) + body + record(0x0A)

    def cell(row, column, value):
        place = pack("<HHH", row, column, 0)
        if isinstance(value, str):
            return record(0x204, place + pack("<HB", len(value), 0) + value.encode())
        return record(0x203, place + pack("<d", value))

    def contents(offsets):
        names = (pack("<IHBB", offset, 0, 7, 0) + b"Part%03d" % n for n, offset in enumerate(offsets))
        return substream(0x05, b"".join(record(0x85, name) for name in names))

    rest, sheets = records(count), []
    while rows := list(islice(rest, 65_535)):
        cells = (cell(n, *place) for n, values in enumerate([COLUMNS] + rows) for place in enumerate(values))
        sheets.append(substream(0x10, b"".join(cells)))
    first = len(contents([0] * len(sheets)))
    path.write_bytes(contents([first + sum(map(len, sheets[:n])) for n in range(len(sheets))]) + b"".join(sheets))


def paradox(path, count):
    def record(n, customer, region, quantity, price):
        # Numbers are stored with their first bit inverted, so that they sort as bytes.
        number = bytearray(pack(">d", price))
        number[0] |= 0x80
        return pack(">I20s8sI", n + 2**31, customer.encode(), region.encode(), quantity + 2**31) + number

    size, block, fields = 44, 16 * 1024, len(COLUMNS)
    header = bytearray(2048)
    pack_into("<HHBBI4xH", header, 0, size, len(header), 2, block // 1024, count, 1)
    header[0x21], header[0x39] = fields, 12
    pack_into("10B", header, 0x78, 4, 4, 1, 20, 1, 8, 4, 4, 6, 8)
    pack_into("64s", header, 0x78 + 6 * fields + 4 + 261, "\0".join(COLUMNS).encode())
    rest, each = records(count), (block - 6) // size
    blocks = -(-count // each)
    with path.open("wb") as file:
        file.write(header)
        for n in range(1, blocks + 1):
            body = b"".join(record(*values) for values in islice(rest, each))
            file.write((pack("<HHh", n + 1 if n < blocks else 0, n - 1, len(body) - size) + body).ljust(block, b"\0"))


MAKERS = {"zip": zipped, "xls": xls, "xlsb": xlsb, "xml2003": xml2003, "ods": ods, "html": html, "db": paradox}
