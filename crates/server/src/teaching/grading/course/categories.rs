//! Reading and setting how a classroom's course grade is made.

use std::collections::HashMap;

use quizhall_api::gradebook::{Grading, NewGrading};
use quizhall_core::course::{self, Category};
use quizhall_core::exam::Scale;
use quizhall_core::id::{ClassroomId, ColumnId, EvaluationId};
use quizhall_core::{Invalid, t};
use serde::de::IgnoredAny;
use serde_json::json;

use super::{columns, lock, require_owner_if};
use crate::db::{Bind, Conn, DbError, Storable, Stored, insert_rows, sql};
use crate::platform::app::App;
use crate::platform::audit::Action;
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Json, Path};
use crate::teaching::courses::classrooms;

impl Storable for Scale {}

pub async fn read(conn: &mut Conn, classroom: ClassroomId) -> Result<Grading, DbError> {
    let stored = sql("SELECT scale, is_shown, revision FROM gradings WHERE classroom_id = $1").bind(classroom);
    let Some((Stored(scale), shown_to_students, revision)) = stored.optional(conn).await? else {
        return Ok(Grading::default());
    };
    let members = sql("SELECT k.name, k.weight, k.drop_lowest, m.evaluation_id, m.column_id
         FROM grade_categories k LEFT JOIN category_members m ON m.category_id = k.id
         WHERE k.classroom_id = $1 ORDER BY k.id, m.evaluation_id, m.column_id");
    let mut categories = Vec::<Category>::new();
    for (name, weight, drop_lowest, evaluation, column) in members.bind(classroom).all(conn).await? {
        let (name, evaluation, column): (String, Option<EvaluationId>, Option<ColumnId>) = (name, evaluation, column);
        if categories.last().is_none_or(|last| last.name != name) {
            categories.push(Category { name, weight, drop_lowest, evaluation_ids: Vec::new(), column_ids: Vec::new() });
        }
        if let Some(category) = categories.last_mut() {
            category.evaluation_ids.extend(evaluation);
            category.column_ids.extend(column);
        }
    }
    Ok(Grading { categories, scale, shown_to_students, revision })
}

pub async fn write(conn: &mut Conn, classroom: ClassroomId, grading: &Grading) -> Result<(), DbError> {
    sql("DELETE FROM gradings WHERE classroom_id = $1").bind(classroom).run(conn).await?;
    sql("INSERT INTO gradings (classroom_id, scale, is_shown, revision) VALUES ($1, $2, $3, $4)")
        .bind(classroom)
        .bind(Stored(grading.scale.clone()))
        .bind(grading.shown_to_students)
        .bind(grading.revision)
        .run(conn)
        .await?;
    for Category { name, weight, drop_lowest, evaluation_ids, column_ids } in &grading.categories {
        let insert = sql(
            "INSERT INTO grade_categories (classroom_id, name, weight, drop_lowest) VALUES ($1, $2, $3, $4) RETURNING id",
        );
        let (id,): (i64,) = insert.bind(classroom).bind(name.trim()).bind(weight).bind(drop_lowest).one(conn).await?;
        let evaluations = evaluation_ids.iter().map(|evaluation| [id.value(), evaluation.value(), ColumnId::NULL]);
        let columns = column_ids.iter().map(|column| [id.value(), EvaluationId::NULL, column.value()]);
        let into = "category_members (category_id, evaluation_id, column_id)";
        insert_rows::<IgnoredAny>(conn, into, evaluations.chain(columns).collect(), "").await?;
    }
    Ok(())
}

async fn check_members(conn: &mut Conn, classroom: ClassroomId, categories: &[Category]) -> Result<(), ApiError> {
    let own =
        sql("SELECT id, title, id IN (SELECT evaluation_id FROM resits) FROM all_evaluations WHERE classroom_id = $1")
            .bind(classroom);
    let own: HashMap<EvaluationId, (String, bool)> =
        own.all(conn).await?.into_iter().map(|(id, title, is_resit)| (id, (title, is_resit))).collect();
    let columns = columns::of_classroom(conn, classroom).await?;
    for (position, category) in categories.iter().enumerate() {
        let refuse = |field, message| Err(Invalid::new(format!("categories.{position}.{field}"), message).into());
        for id in &category.evaluation_ids {
            let message = match own.get(id) {
                None => t!("This classroom has no evaluation {id}. It may have been deleted.", id),
                Some((title, true)) => t!("'{title}' is a resit, so it counts in its first evaluation's place.", title),
                Some(_) => continue,
            };
            return refuse("evaluationIds", message);
        }
        if let Some(id) = category.column_ids.iter().find(|&&id| columns.iter().all(|column| column.id != id)) {
            return refuse("columnIds", t!("This classroom has no column {id}. It may have been deleted.", id));
        }
    }
    Ok(())
}

pub async fn show(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<ClassroomId>>,
) -> Result<Json<Grading>, ApiError> {
    classrooms::load(&mut app.db.reader(), &caller, id).await?;
    Ok(Json(read(&mut app.db.reader(), id).await?))
}

pub async fn set(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<ClassroomId>>,
    Json(NewGrading { categories, scale, shown_to_students, revision }): Json<NewGrading>,
) -> Result<Json<Grading>, ApiError> {
    let mut change = app.change(&caller).await?;
    let (classroom, role) = lock(&mut change, id).await?;
    let before = read(&mut change, id).await?;
    let shown_to_students = shown_to_students.unwrap_or(before.shown_to_students);
    require_owner_if(shown_to_students || before.shown_to_students, role)?;
    if revision.is_some_and(|revision| revision != before.revision) {
        let message =
            t!("Nothing was saved, because someone has changed the grading since you opened it. Open it again.");
        return Err(ApiError::conflict("changed_since", message));
    }
    let scale = scale.unwrap_or(before.scale);
    course::validate(&categories, &scale)?;
    check_members(&mut change, id, &categories).await?;
    let shown_to_students = shown_to_students && !categories.is_empty();
    write(&mut change, id, &Grading { categories, scale, shown_to_students, revision: before.revision + 1 }).await?;
    let after = read(&mut change, id).await?;
    let shown = (shown_to_students != before.shown_to_students).then_some(shown_to_students);
    let payload =
        json!({ "classroom": classroom.name, "categories": after.categories, "scale": after.scale, "shown": shown });
    change.commit(Action::ClassroomGrading, id, payload).await?;
    Ok(Json(after))
}
