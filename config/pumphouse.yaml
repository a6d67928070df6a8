# Paths start at this file. With no `broker` or `catalog`, the worker embeds both and keeps them under `data`.
packages: packages
data: data

connections:
  warehouse: { url: "jdbc:sqlite:data/warehouse.db" }
  inbox: { url: "file:inbox" }     # files that messages name
  drops: { url: "file:drops" }     # files that start a load by arriving; ftps:// and sftp:// work too
