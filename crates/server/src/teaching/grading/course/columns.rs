//! The gradebook's columns whose points staff type or import.

use quizhall_api::gradebook::{ColumnChanges, NewColumn, TypedColumn};
use quizhall_core::access::StaffRole;
use quizhall_core::id::{ClassroomId, ColumnId};
use quizhall_core::language::number;
use quizhall_core::points::Points;
use quizhall_core::text::{MAX_NAME_CHARS, Subject, check_required, comparable};
use quizhall_core::{Invalid, t};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::{entries, lock, require_owner_if};
use crate::db::{Conn, DbError, sql};
use crate::platform::app::App;
use crate::platform::audit::Action;
use crate::platform::error::{ApiError, Sought, missing};
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Created, Done, Json, Path};
use crate::teaching::courses::require_role;

const MAX_COLUMNS: usize = 100;
const FIELDS: &str = "id, title, maximum, released";

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ColumnPath {
    pub id: ClassroomId,
    pub column_id: ColumnId,
}

/// Oldest first.
pub async fn of_classroom(conn: &mut Conn, classroom: ClassroomId) -> Result<Vec<TypedColumn>, DbError> {
    sql(format!("SELECT {FIELDS} FROM typed_columns WHERE classroom_id = $1 ORDER BY id"))
        .bind(classroom)
        .all(conn)
        .await
}

pub async fn one(conn: &mut Conn, classroom: ClassroomId, id: ColumnId) -> Result<TypedColumn, ApiError> {
    let column = sql(format!("SELECT {FIELDS} FROM typed_columns WHERE classroom_id = $1 AND id = $2"));
    column.bind(classroom).bind(id).optional(conn).await?.ok_or_else(|| missing(Sought::Column))
}

pub async fn insert(
    conn: &mut Conn,
    classroom: ClassroomId,
    title: &str,
    maximum: Points,
) -> Result<TypedColumn, DbError> {
    let insert =
        sql(format!("INSERT INTO typed_columns (classroom_id, title, maximum) VALUES ($1, $2, $3) RETURNING {FIELDS}"));
    insert.bind(classroom).bind(title).bind(maximum).one(conn).await
}

fn validate(title: &str, maximum: Points, others: &[TypedColumn]) -> Result<(), Invalid> {
    check_required("title", Subject::Title, title, MAX_NAME_CHARS)?;
    if others.iter().any(|other| comparable(&other.title) == comparable(title)) {
        return Err(Invalid::new("title", t!("Another column has this title.")));
    }
    if maximum <= Points::ZERO || maximum > Points::MAX_WORTH {
        return Err(Invalid::new(
            "maximum",
            t!("The maximum must be above 0, and {max} at most.", max = number(Points::MAX_WORTH)),
        ));
    }
    Ok(())
}

pub async fn create(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<ClassroomId>>,
    Json(NewColumn { title, maximum }): Json<NewColumn>,
) -> Result<Created<TypedColumn>, ApiError> {
    let mut change = app.change(&caller).await?;
    let (classroom, _) = lock(&mut change, id).await?;
    let others = of_classroom(&mut change, id).await?;
    if others.len() >= MAX_COLUMNS {
        return Err(ApiError::invalid(t!("A classroom has at most {max} typed columns.", max = MAX_COLUMNS)));
    }
    validate(&title, maximum, &others)?;
    let column = insert(&mut change, id, title.trim(), maximum).await?;
    let payload = json!({ "classroom": classroom.name, "column": column.title, "made": true });
    change.commit(Action::ClassroomGrading, id, payload).await?;
    Ok(Created(column))
}

pub async fn change(
    app: App,
    caller: Caller,
    Path(ColumnPath { id, column_id }): Path<ColumnPath>,
    Json(ColumnChanges { title, maximum, released }): Json<ColumnChanges>,
) -> Result<Json<TypedColumn>, ApiError> {
    let mut change = app.change(&caller).await?;
    let (classroom, role) = lock(&mut change, id).await?;
    let before = one(&mut change, id, column_id).await?;
    let column = TypedColumn {
        id: column_id,
        title: title.map_or(before.title, |title| title.trim().to_owned()),
        maximum: maximum.unwrap_or(before.maximum),
        released: released.unwrap_or(before.released),
    };
    require_owner_if(column.released || before.released, role)?;
    let mut others = of_classroom(&mut change, id).await?;
    others.retain(|other| other.id != column_id);
    validate(&column.title, column.maximum, &others)?;
    if column.maximum < before.maximum {
        let typed = entries::of_column(&mut change, column_id, None).await?;
        let highest = typed.values().filter_map(|typed| typed.entry?.points()).max().unwrap_or_default();
        if highest > column.maximum {
            let message = t!(
                "A student has {highest} points, so the maximum cannot be lower than that.",
                highest = number(highest)
            );
            return Err(Invalid::new("maximum", message).into());
        }
    }
    let update = sql("UPDATE typed_columns SET title = $2, maximum = $3, released = $4 WHERE id = $1").bind(column_id);
    update.bind(&column.title).bind(column.maximum).bind(column.released).run(&mut change).await?;
    let released = (column.released != before.released).then_some(column.released);
    let payload =
        json!({ "classroom": classroom.name, "column": column.title, "maximum": column.maximum, "released": released });
    change.commit(Action::ClassroomGrading, id, payload).await?;
    Ok(Json(column))
}

pub async fn delete(
    app: App,
    caller: Caller,
    Path(ColumnPath { id, column_id }): Path<ColumnPath>,
) -> Result<Done, ApiError> {
    let mut change = app.change(&caller).await?;
    let (classroom, role) = lock(&mut change, id).await?;
    let column = one(&mut change, id, column_id).await?;
    require_role(role, StaffRole::Owner)?;
    sql("DELETE FROM typed_columns WHERE id = $1").bind(column_id).run(&mut change).await?;
    let payload = json!({ "classroom": classroom.name, "column": column.title, "deleted": true });
    change.commit(Action::ClassroomGrading, id, payload).await?;
    Ok(Done)
}
