//! Requests that start inside this process. They go through the same router and the same gate as any other.

use axum::Router;
use axum::body::{Body, Bytes, to_bytes};
use futures_util::future::BoxFuture;
use http::header::AUTHORIZATION;
use http::{HeaderValue, Request, Response};
use quizhall_api::{Attachment, Transport, Unreachable};
use quizhall_core::access::Credential;
use quizhall_core::id::UserId;
use tower::ServiceExt;

use crate::platform::secret::Secret;

/// A request extension. Its type is private to the gate, so nothing on the network can forge it.
#[derive(Clone, Copy)]
pub(super) struct FromInside {
    pub from_tool: bool,
    /// The `quiz` command needs no secret: it holds the database.
    pub command: Option<(UserId, Credential)>,
}

pub struct InProcess {
    router: Router,
    authorization: Option<HeaderValue>,
    inside: FromInside,
}

impl InProcess {
    pub fn command(router: Router, user: UserId, credential: Credential) -> Self {
        Self { router, authorization: None, inside: FromInside { from_tool: false, command: Some((user, credential)) } }
    }

    /// For the tools that work with a token of their own.
    pub fn tool_with(router: Router, token: Secret) -> Self {
        let authorization = HeaderValue::try_from(format!("Bearer {}", token.reveal())).ok();
        Self { router, authorization, inside: FromInside { from_tool: true, command: None } }
    }

    /// For the tools that answer `request`: they carry its credential, and no other.
    pub fn tool<B>(router: Router, request: &Request<B>) -> Self {
        let command = request.extensions().get::<FromInside>().and_then(|inside| inside.command);
        Self {
            router,
            authorization: request.headers().get(AUTHORIZATION).cloned(),
            inside: FromInside { from_tool: true, command },
        }
    }
}

impl Transport for InProcess {
    fn send(&self, mut request: Request<Bytes>) -> BoxFuture<'_, Result<Response<Bytes>, Unreachable>> {
        request.headers_mut().extend(self.authorization.clone().map(|value| (AUTHORIZATION, value)));
        request.extensions_mut().insert(self.inside);
        Box::pin(async {
            let attached = Attachment::body_of(&request).map(Body::from_stream);
            let Ok(response) = self.router.clone().oneshot(request.map(|body| attached.unwrap_or(body.into()))).await;
            let (parts, body) = response.into_parts();
            let body = to_bytes(body, usize::MAX)
                .await
                .map_err(|error| Unreachable { cause: error.to_string(), may_have_arrived: true })?;
            Ok(Response::from_parts(parts, body))
        })
    }
}
