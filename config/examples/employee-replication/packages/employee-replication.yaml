name: employee-replication
description: Replays the head office's new changes on the branch, each as an insert, update, delete or procedure call.
variables:
  lastChange: int
steps:
  - name: replicate
    group:
      transaction: true # the changes and the mark that they are done commit together
      steps:
        - name: mark
          sql: { connection: branch, run: select last_change from replication for update, value: lastChange }
        - name: changes
          flow:
            - read:
                connection: head-office
                query: select * from employee_changes where id > :lastChange order by id
            - script:
                sets: [lastChange]
                run: |
                  function transform(source) {
                    variables.lastChange = source.id;
                  }
            - apply:
                connection: branch
                choose: kind
                statements:
                  hired: insert into employees values (:code, :role, :office, :salary)
                  changed: update employees set role = :role, salary = :salary where code = :code
                  left: delete from employees where code = :code
                  moved: call transfer(:code, :office)
        - name: advance
          sql: { connection: branch, run: "update replication set last_change = :lastChange" }
