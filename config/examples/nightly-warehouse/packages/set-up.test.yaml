tests:
  - name: makes the products and an empty fact table
    expect:
      rows:
        warehouse/dim_product: [{ code: TEA }, { code: MUG }, { code: POT }]
        warehouse/fact_sales: []
