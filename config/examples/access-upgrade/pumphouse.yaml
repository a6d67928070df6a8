# pumphouse run set-up            (makes data/shop.accdb from the samples)
# pumphouse run access-upgrade
# pumphouse sql server "select * from invoices"
connections:
  samples: { url: "file:samples" }
  desktop: { url: "file:data" }
  server: { url: "jdbc:sqlite:data/server.db" }
  mail: { url: "mailbox:data/mail", from: loads@example.com }
