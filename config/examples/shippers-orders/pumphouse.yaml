# pumphouse run set-up
# pumphouse run shippers-orders
# pumphouse sql warehouse "select * from shipper_report"
connections:
  sales: { url: "jdbc:sqlite:data/sales.db" }
  warehouse: { url: "jdbc:sqlite:data/warehouse.db" }
