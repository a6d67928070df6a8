# The branch needs stored procedures: point BRANCH_URL, BRANCH_USER and BRANCH_PASSWORD at an empty PostgreSQL database.
# pumphouse run set-up
# pumphouse run employee-replication
# pumphouse sql branch "select * from employees"
connections:
  head-office: { url: "jdbc:sqlite:data/head-office.db" }
  branch:
    url: ${env:BRANCH_URL:-jdbc:postgresql://localhost/branch}
    user: ${env:BRANCH_USER:-branch}
    password: ${env:BRANCH_PASSWORD:-}
