//! The table of routes. The OpenAPI document derives from it.

mod finish;
mod openapi;
mod pages;

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use axum::Router;
use axum::body::Bytes;
use axum::handler::Handler;
use axum::middleware::{from_fn, from_fn_with_state};
use axum::response::IntoResponse;
use axum::routing::{MethodFilter, MethodRouter, on};
use finish::finish_reply;
use http::{Method, StatusCode};
use openapi::{Description, DocumentedHandler};
pub use openapi::{Documented, Refusal};
use quizhall_core::access::Access;
use quizhall_core::t;
use tower_http::catch_panic::CatchPanicLayer;

use crate::platform::admission::Lane;
use crate::platform::app::App;
use crate::platform::error::ApiError;
use crate::platform::gate;
use crate::platform::http::Written;
use crate::platform::language::Language;

#[derive(Debug, Clone)]
pub struct RouteInfo {
    pub method: Method,
    pub path: &'static str,
    pub access: Access,
    pub tag: &'static str,
}

/// The router that a request came through, for the handlers that send requests into it.
#[derive(Clone)]
pub struct OwnRouter(pub Router);

/// The only way to add a route: with its access named, and the gate before it.
pub struct Routes {
    app: App,
    tag: &'static str,
    lane: Lane,
    table: Vec<RouteInfo>,
    handlers: BTreeMap<&'static str, MethodRouter<App>>,
    descriptions: Vec<Description>,
}

macro_rules! methods {
    ($($name:ident => $method:ident),+) => {$(
        pub fn $name<H, T: 'static, Arguments>(&mut self, path: &'static str, access: Access, handler: H, summary: &'static str)
        where
            H: Handler<T, App> + DocumentedHandler<Arguments>,
        {
            let route = RouteInfo { method: Method::$method, path, access, tag: self.tag };
            self.descriptions.push((route.clone(), summary, H::document));
            self.add(route, on(MethodFilter::$method, handler));
        }
    )+};
}

impl Routes {
    pub fn new(app: App) -> Self {
        Self {
            app,
            tag: "",
            lane: Lane::General,
            table: Vec::new(),
            handlers: BTreeMap::new(),
            descriptions: Vec::new(),
        }
    }

    /// Names the part of the API's description that the following routes go in.
    pub fn section(&mut self, tag: &'static str) {
        self.tag = tag;
    }

    /// The routes that `add` registers take from this lane's budgets.
    pub fn in_lane(&mut self, lane: Lane, add: impl FnOnce(&mut Self)) {
        self.lane = lane;
        add(self);
        self.lane = Lane::General;
    }

    methods!(get => GET, post => POST, put => PUT, patch => PATCH, delete => DELETE);

    fn add(&mut self, route: RouteInfo, handler: MethodRouter<App>) {
        let guarded = handler.route_layer(from_fn_with_state((self.app.clone(), route.access, self.lane), gate::guard));
        let others = self.handlers.remove(route.path).unwrap_or_default();
        self.handlers.insert(route.path, others.merge(guarded));
        self.table.push(route);
    }

    pub fn finish(mut self) -> (Router, Vec<RouteInfo>) {
        self.section("Server");
        // Written when it is first asked for: every run of the command builds this router, and few need the document.
        let descriptions = std::mem::take(&mut self.descriptions);
        let document = Arc::new(LazyLock::new(move || Bytes::from(openapi::describe(&descriptions).to_string())));
        let route = RouteInfo { method: Method::GET, path: "/openapi.json", access: Access::Public, tag: self.tag };
        let send = move || Language::ENGLISH.answer(async move { Written::<()>::new(Bytes::clone(&document)) });
        self.add(route, on(MethodFilter::GET, send));

        let mut router = Router::new();
        for (path, handler) in self.handlers {
            let mut handler = handler.fallback(wrong_method);
            if self
                .table
                .iter()
                .any(|route| route.path == path && matches!(route.access, Access::Mcp(_) | Access::OAuth))
            {
                handler = handler.layer(gate::cors(self.app.clone()));
            }
            // Clients add a trailing slash, and many would not follow a redirect with their body and token.
            router = router.route(&format!("{path}/"), handler.clone()).route(path, handler);
        }
        let router = router
            .fallback(pages::serve)
            .layer(CatchPanicLayer::custom(|_| ApiError::internal("a handler panicked").into_response()))
            .layer(from_fn(finish_reply))
            .with_state(self.app);
        (router, self.table)
    }
}

async fn wrong_method(method: Method) -> ApiError {
    ApiError::new(
        StatusCode::METHOD_NOT_ALLOWED,
        "method_not_allowed",
        t!("This address does not take {method}.", method),
    )
}
