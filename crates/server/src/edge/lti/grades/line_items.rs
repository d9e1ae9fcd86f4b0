//! Finding or making the platform's column for an evaluation whose activity has not named one.

use quizhall_core::t;
use serde_json::{Value, json};
use url::Url;

use super::columns::{Column, is_same};
use super::replies::{self, Halt, heeded};
use super::tie::Tie;
use crate::edge::lti::paging::next_page;
use crate::edge::lti::service::{Reply, Service};

const LINE_ITEM: &str = "application/vnd.ims.lis.v2.lineitem+json";
const CONTAINER: &str = "application/vnd.ims.lis.v2.lineitemcontainer+json";
const MOST_PAGES: usize = 50;

pub struct LineItem {
    pub address: String,
    pub is_standalone: bool,
}

impl LineItem {
    fn of(item: &Value) -> Option<Self> {
        let address: Url = item.get("id")?.as_str()?.parse().ok()?;
        let link = item.get("resourceLinkId").filter(|link| !link.is_null() && *link != "");
        Some(Self { address: address.into(), is_standalone: link.is_none() })
    }
}

fn no_column() -> Halt {
    let why =
        t!("The LMS has no column for these grades, and lets Quizhall make none. Add an activity there that accepts \
               grades, and open it once.");
    Halt::Lasting(why.to_owned())
}

fn body_of(reply: &Reply) -> Result<Value, Halt> {
    let status = reply.status.as_u16();
    match (status, replies::reason(reply)) {
        (200..300, _) => Ok(serde_json::from_slice(&reply.body).unwrap_or_default()),
        (500, _) => {
            Err(Halt::Passing(t!("The LMS failed when it was asked for a column for these grades.").to_owned()))
        }
        (_, Some(reason)) => {
            Err(Halt::Lasting(t!("The LMS refused a column for these grades, and said: “{reason}”", reason)))
        }
        (_, None) => Err(Halt::Lasting(t!("The LMS refused a column for these grades, with status {status}.", status))),
    }
}

fn unreadable() -> Halt {
    Halt::Passing(t!("The LMS's reply about the columns of its gradebook could not be read.").to_owned())
}

/// `taken` are the line items that are for something else by now, whatever their `resourceId` says.
async fn find(service: &Service, mut page: Url, resource: &str, taken: &[String]) -> Result<Option<LineItem>, Halt> {
    page.query_pairs_mut().append_pair("resource_id", resource);
    let mut found = Vec::new();
    for _ in 0..MOST_PAGES {
        let reply = heeded(service.get(&page, CONTAINER).await)?;
        let Value::Array(items) = body_of(&reply)? else { return Err(unreadable()) };
        // Not every platform heeds the filter.
        let own = items.iter().filter(|item| item.get("resourceId").is_some_and(|id| id == resource));
        found.extend(own.filter_map(LineItem::of).filter(|item| !taken.iter().any(|it| is_same(it, &item.address))));
        match next_page(&reply, &page)? {
            Some(next) => page = next,
            None => return Ok(found.into_iter().min_by_key(|item| item.is_standalone)),
        }
    }
    Err(unreadable())
}

/// It looks first, so a job that runs twice makes one.
pub async fn find_or_make(service: &Service, tie: &Tie, column: &Column, taken: &[String]) -> Result<LineItem, Halt> {
    let container = tie.line_items_url.as_deref().filter(|_| tie.tells_line_items()).ok_or_else(no_column)?;
    let (container, resource) = (replies::parse(container)?, column.resource_id.to_string());
    if let Some(found) = find(service, container.clone(), &resource, taken).await? {
        return Ok(found);
    }
    if !tie.makes_line_items() {
        return Err(no_column());
    }
    let new =
        json!({ "label": column.label, "scoreMaximum": column.maximum, "resourceId": resource, "tag": "quizhall" });
    LineItem::of(&body_of(&heeded(service.post(&container, LINE_ITEM, &new).await)?)?).ok_or_else(unreadable)
}

pub async fn is_deleted(service: &Service, line_item: &Url) -> Result<bool, Halt> {
    Ok(replies::is_missing(&heeded(service.get(line_item, LINE_ITEM).await)?))
}
