name: hr-mart
description: Rebuilds one table of employees from two companies' own, every week.
triggers:
  - schedule: { cron: "0 2 * * SUN", zone: UTC }
steps:
  - name: purge
    sql: { connection: warehouse, run: delete from employees }

  - name: fromPublisher
    after: [purge]
    flow:
      - read: { connection: publisher, table: employee }
      - derive:
          code: emp_id
          company: "'publisher'"
          role: job
          hired_on: hire_date
          grade: "job_level >= 100 ? 'senior' : 'junior'"
      - select: [code, company, role, hired_on, grade]
      - write: { connection: warehouse, table: employees }

  - name: fromTrader
    after: [purge]
    flow:
      - read: { connection: trader, table: staff }
      - script:
          columns: { code: string, company: string, role: string, grade: string }
          lookups:
            reports: { connection: trader, query: "select count(*) from staff where reports_to = :id" }
          run: |
            function transform(source, target) {
              target.code = "T-" + String(source.id).padStart(3, "0");
              target.company = "trader";
              target.role = source.title.toLowerCase().replace(/\b\w/g, letter => letter.toUpperCase());
              target.grade = lookups.reports(source.id) > 0 ? "senior" : "junior";
            }
      - select: [code, company, role, hired_on, grade]
      - write: { connection: warehouse, table: employees }
