given:
  runs: [set-up]
tests:
  - name: rebuilds the employees from both companies
    given:
      rows:
        warehouse/employees: [{ code: gone, company: trader, role: Clerk, hired_on: 2010-01-01, grade: junior }]
    expect:
      rows:
        warehouse/employees:
          - { code: P-101, company: publisher, role: Editor, hired_on: 2015-03-02, grade: senior }
          - { code: P-102, company: publisher, role: Designer, hired_on: 2021-11-15, grade: junior }
          - { code: P-103, company: publisher, role: Rights Manager, hired_on: 2018-06-01, grade: senior }
          - { code: T-001, company: trader, role: Sales Director, hired_on: 2012-08-14, grade: senior }
          - { code: T-002, company: trader, role: Sales Representative, hired_on: 2020-01-06, grade: junior }
