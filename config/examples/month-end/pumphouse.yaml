# The project of docs/tutorial.md. As it stands it needs no server.
connections:
  warehouse: { url: "jdbc:sqlite:data/warehouse.db" }
  inbox: { url: "file:drops" }
  mail: { url: "mailbox:data/mail", from: loads@example.com }

profiles:
  servers:                          # add --profile servers to each command
    connections:
      warehouse:
        url: ${env:WAREHOUSE_URL:-jdbc:postgresql://localhost/warehouse}
        user: ${env:WAREHOUSE_USER:-pumphouse}
        password: ${env:WAREHOUSE_PASSWORD}
      inbox:
        url: ${env:FTP_URL:-ftp://localhost}
        user: ${env:FTP_USER:-loader}
        password: ${env:FTP_PASSWORD}
      mail:
        url: ${env:SMTP_URL:-smtp://localhost}
        from: loads@example.com
