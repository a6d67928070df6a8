# Paths start at this file. With no `broker` or `catalog`, the worker embeds both and keeps them under `data`.
packages: packages
data: data

connections:
  warehouse: { url: "jdbc:sqlite:data/warehouse.db" }
  inbox: { url: "file:inbox" }
