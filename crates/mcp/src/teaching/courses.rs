use quizhall_api::Api;
use quizhall_api::courses::{self, Classroom, Course, CourseDetail, NewCourse};
use quizhall_core::access::LinkMode;
use quizhall_core::id::{CourseId, PoolId};
use quizhall_core::text::checked_name;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::naming::Named;
use crate::catalogue::{Definition, Effect};
use crate::failure::{Failure, both};
use crate::output::{Output, fetch};
use crate::pages::Pages;

const MAX_NEW_CLASSROOMS: usize = 20;

fn brief(Course { id, name, code, archived, time_zone, .. }: &Course) -> Value {
    json!({ "id": id, "name": name, "code": code, "timeZone": time_zone, "archived": archived.then_some(true) })
}

fn classroom(Classroom { id, name, student_count, archived, .. }: &Classroom) -> Value {
    json!({ "id": id, "name": name, "studentCount": student_count, "archived": archived.then_some(true) })
}

fn whole(pages: &Pages, detail: &CourseDetail) -> Value {
    let mut course = brief(&detail.course);
    course["url"] = json!(pages.course(detail.course.id));
    course["yourRole"] = json!(detail.course.role);
    course["classrooms"] = detail.classrooms.iter().map(classroom).collect();
    course["linkedPools"] = json!(detail.pools);
    course
}

listing! {
    pub struct ListCourses {}
}

impl Definition for ListCourses {
    const NAME: &str = "list_courses";
    const TITLE: &str = "List courses";
    const DESCRIPTION: &str = "Lists the courses that this teacher is on the staff of, optionally searched by name or \
        code. Gives each one's id, time zone, classrooms and linked pools. Use it for an overview. You need not call it \
        for ids, since the other tools take names too.";
    const EFFECT: Effect = Effect::Reads;

    async fn run(self, api: &Api) -> Result<Output, Failure> {
        let (pages, paging, all) = (Pages::of(api).await?, self.paging(), fetch(api, courses::list()).await?);
        let (total, ids) = paging.part_of(all.into_iter().map(|one| (format!("{} {}", one.name, one.code), one.id)));
        let mut entries = Vec::new();
        for id in ids {
            entries.push(whole(&pages, &fetch(api, courses::show(id)).await?));
        }
        paging.page("courses", total, entries)
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct GetCourse {
    /// Its id, name or code, e.g. "Physics".
    course_id: Named<CourseId>,
}

impl Definition for GetCourse {
    const NAME: &str = "get_course";
    const TITLE: &str = "Read a course";
    const DESCRIPTION: &str = "Reads one course, given its id or name. Gives its classrooms and its linked pools, each with an id \
        and a size. Use it to see the pools that its evaluations may take questions from. It never shows who the students are.";
    const EFFECT: Effect = Effect::Reads;

    async fn run(self, api: &Api) -> Result<Output, Failure> {
        let detail = fetch(api, courses::show(self.course_id.find(api).await?)).await?;
        Output::slim(whole(&Pages::of(api).await?, &detail))
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct CreateCourse {
    /// As students see it, e.g. "Physics".
    name: String,
    /// Its short code, e.g. "PH-201".
    code: String,
    /// By default the teacher's, e.g. "Europe/Zurich".
    time_zone: Option<String>,
    /// Its first ones, e.g. ["Class A"].
    #[serde(default)]
    classrooms: Vec<String>,
}

impl Definition for CreateCourse {
    const NAME: &str = "create_course";
    const TITLE: &str = "Create a course";
    const DESCRIPTION: &str = "Creates a course from a name, a code and optionally its classrooms, with this teacher as its owner. \
        Gives their ids and its url. Use it for a new subject. A course outlives the years, so a new year or \
        group needs create_classroom instead.";
    const EFFECT: Effect = Effect::Adds;

    async fn run(self, api: &Api) -> Result<Output, Failure> {
        if self.classrooms.len() > MAX_NEW_CLASSROOMS {
            return Err(Failure::invalid(format!("`classrooms` takes at most {MAX_NEW_CLASSROOMS}.")));
        }
        let fault = |(position, name): (usize, &String)| {
            checked_name(name).err().map(|invalid| format!("`classrooms[{position}]`: {invalid}"))
        };
        Failure::all(self.classrooms.iter().enumerate().filter_map(fault).collect())?;
        let (pages, new) =
            (Pages::of(api).await?, NewCourse { name: self.name, code: self.code, time_zone: self.time_zone });
        let (mut detail, mut note) = (fetch(api, courses::create(&new)).await?, None);
        for name in self.classrooms {
            match fetch(api, courses::create_classroom(detail.course.id, name)).await {
                Ok(classroom) => detail.classrooms.push(classroom),
                // The course exists, so a failure would have it made twice.
                Err(_) => note = Some("Not every classroom could be made. Add the others with create_classroom."),
            }
        }
        let mut course = whole(&pages, &detail);
        course["note"] = json!(note);
        Output::slim(course)
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct CreateClassroom {
    /// Its id or name, e.g. "Physics".
    course_id: Named<CourseId>,
    /// As students see it, e.g. "Class B, spring 2027".
    name: String,
}

impl Definition for CreateClassroom {
    const NAME: &str = "create_classroom";
    const TITLE: &str = "Create a classroom";
    const DESCRIPTION: &str = "Creates an empty classroom, one group of students, in a course, given the course and a \
        name. Gives its id and url. Use it for a new year or group. It adds no students: the teacher \
        imports the roster on that page.";
    const EFFECT: Effect = Effect::Adds;

    async fn run(self, api: &Api) -> Result<Output, Failure> {
        let (pages, course) = (Pages::of(api).await?, self.course_id.find(api).await?);
        let Classroom { id, name, .. } = fetch(api, courses::create_classroom(course, self.name)).await?;
        Output::of(&json!({ "id": id, "name": name, "url": pages.classroom(id) }))
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct LinkPoolToCourse {
    /// One that this teacher owns, by id or name, e.g. 3.
    course_id: Named<CourseId>,
    /// Likewise, e.g. "Optics".
    pool_id: Named<PoolId>,
    /// What the other staff may do with it; at first "read", e.g. "edit".
    mode: Option<LinkMode>,
}

impl Definition for LinkPoolToCourse {
    const NAME: &str = "link_pool_to_course";
    const TITLE: &str = "Link a pool to a course";
    const DESCRIPTION: &str = "Links a pool to a course, given both, which opens the pool to that course's staff. Gives \
        the course with its linked pools. Use it before putting the pool's questions in an evaluation or a template. It \
        shows nothing to students, and cannot unlink.";
    const EFFECT: Effect = Effect::Adds;

    async fn run(self, api: &Api) -> Result<Output, Failure> {
        let (course, pool) = both(self.course_id.find(api).await, self.pool_id.find(api).await)?;
        let (pages, linked) = (Pages::of(api).await?, fetch(api, courses::show(course)).await?.pools);
        let present = linked.iter().find(|linked| linked.id == pool).map(|linked| linked.mode);
        let mode = self.mode.or(present).unwrap_or(LinkMode::Read);
        Output::slim(whole(&pages, &fetch(api, courses::link(course, pool, mode)).await?))
    }
}
