use std::error::Error;
use std::time::Duration;

use bytes::Bytes;
use futures_util::TryStreamExt;
use futures_util::future::BoxFuture;
use http::{Request, Response};
use http_body_util::StreamBody;
use hyper::body::Frame;
use url::Url;

use crate::{Attachment, Transport, Unreachable};

/// The start of every outgoing HTTP client. None follows a redirect, which could carry a secret elsewhere.
pub fn http_client() -> reqwest::ClientBuilder {
    reqwest::Client::builder()
        .user_agent(concat!("quizhall/", env!("CARGO_PKG_VERSION")))
        .redirect(reqwest::redirect::Policy::none())
        .connect_timeout(Duration::from_secs(10))
}

pub async fn read_whole(reply: reqwest::Response) -> reqwest::Result<Response<Bytes>> {
    let mut response = Response::new(());
    *response.status_mut() = reply.status();
    response.headers_mut().clone_from(reply.headers());
    let body = reply.bytes().await?;
    Ok(response.map(|()| body))
}

/// A Quizhall server on the network.
pub struct Remote {
    client: reqwest::Client,
    base: Url,
    token: Option<String>,
}

impl Remote {
    pub fn new(base: Url, token: Option<String>) -> Result<Self, Unreachable> {
        let client = http_client().read_timeout(Duration::from_secs(600)).build().map_err(unreachable)?;
        Ok(Self { client, base, token })
    }

    async fn exchange(&self, request: Request<Bytes>) -> reqwest::Result<Response<Bytes>> {
        let attached = Attachment::body_of(&request).map(|pieces| StreamBody::new(pieces.map_ok(Frame::data)));
        let (parts, body) = request.into_parts();
        let body = attached.map_or_else(|| body.into(), reqwest::Body::wrap);
        let url = format!("{}{}", self.base.as_str().trim_end_matches('/'), parts.uri);
        let mut request = self.client.request(parts.method, url).headers(parts.headers).body(body);
        if let Some(token) = &self.token {
            request = request.bearer_auth(token);
        }
        read_whole(request.send().await?).await
    }
}

impl Transport for Remote {
    fn send(&self, request: Request<Bytes>) -> BoxFuture<'_, Result<Response<Bytes>, Unreachable>> {
        Box::pin(async { self.exchange(request).await.map_err(unreachable) })
    }
}

fn unreachable(error: reqwest::Error) -> Unreachable {
    let causes = std::iter::successors(Some(&error as &dyn Error), |&error| error.source());
    Unreachable {
        cause: causes.last().map(ToString::to_string).unwrap_or_default(),
        may_have_arrived: !error.is_connect(),
    }
}
