from django.db import connection, migrations, models
from django.db.migrations.state import ProjectState

from clubs.migrating import CreateModels

STEPS = [
    migrations.CreateModel("Flag", [("id", models.AutoField(primary_key=True)), ("name", models.TextField())]),
    migrations.CreateModel("Pole", [("id", models.AutoField(primary_key=True))]),
    migrations.AddField("flag", "pole", models.ForeignKey("trial.Pole", models.CASCADE)),
    migrations.AddConstraint("flag", models.UniqueConstraint(fields=["pole", "name"], name="one_name_per_pole")),
    migrations.AddIndex("flag", models.Index(fields=["name"], name="flag_by_name")),
]


def made_by(operations):
    """What the database then holds. Taking the migration back must leave nothing."""
    migration = migrations.Migration("0001_initial", "trial")
    migration.operations = operations
    with connection.schema_editor() as editor:
        migration.apply(ProjectState(), editor)
    with connection.cursor() as cursor:
        columns = [
            (each.name, each.type_code) for each in connection.introspection.get_table_description(cursor, "trial_flag")
        ]
        constraints = connection.introspection.get_constraints(cursor, "trial_flag")
    with connection.schema_editor() as editor:
        migration.unapply(ProjectState(), editor)
    assert not {"trial_flag", "trial_pole"} & set(connection.introspection.table_names())
    return columns, constraints


def test_one_step_makes_the_same_tables_as_several(db):
    columns, constraints = made_by([CreateModels(STEPS)])
    assert (columns, constraints) == made_by(STEPS)
    assert {"one_name_per_pole", "flag_by_name"} < constraints.keys()
