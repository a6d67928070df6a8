# pumphouse run set-up
# pumphouse run hr-mart        (or "pumphouse serve", which runs it every Sunday)
# pumphouse sql warehouse "select * from employees"
connections:
  publisher: { url: "jdbc:sqlite:data/publisher.db" }
  trader: { url: "jdbc:sqlite:data/trader.db" }
  warehouse: { url: "jdbc:sqlite:data/warehouse.db" }
