# The configuration of both workers in compose.yaml.
packages: packages
data: data

broker: { url: "tcp://broker:61616", user: pumphouse, password: "${env:BROKER_PASSWORD}" }
catalog: { connection: catalog }
http: { host: 0.0.0.0, token: "${env:HTTP_TOKEN}" }

connections:
  warehouse: { url: "jdbc:postgresql://database/warehouse", user: pumphouse, password: "${env:DATABASE_PASSWORD}" }
  catalog: { url: "jdbc:postgresql://database/catalog", user: pumphouse, password: "${env:DATABASE_PASSWORD}" }
  inbox: { url: "file:inbox" }
  drops: { url: "ftp://ftp/", user: finance, password: "${env:FTP_PASSWORD}" }
