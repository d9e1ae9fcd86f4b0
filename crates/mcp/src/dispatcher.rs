//! Answers MCP requests from a catalogue.

use std::num::NonZeroU32;
use std::sync::Arc;

use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use quizhall_core::text::excerpt;
use rmcp::model::{
    self, CacheScope, CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, GetPromptRequestParams,
    GetPromptResponse, GetPromptResult, Implementation, ListPromptsResult, ListResourceTemplatesResult,
    ListResourcesResult, ListToolsResult, PaginatedRequestParams, PromptMessage, ReadResourceRequestParams,
    ReadResourceResponse, ReadResourceResult, ResourceContents, Role, ServerCapabilities, ServerConfig,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler};

use crate::failure::{Category, Failure};
use crate::output::Output;
use crate::prompt::Prompt;
use crate::{Catalogue, Client, Tool};

const JSON: &str = "application/json";
const CARD_TYPE: &str = "text/html;profile=mcp-app";
const TOOL_LIST_TTL_MS: u64 = 300_000;
/// Past this many credentials, the limiter forgets those that have been idle.
const REMEMBERED_CREDENTIALS: usize = 10_000;

type Context = RequestContext<RoleServer>;
type Page = Option<PaginatedRequestParams>;

#[derive(Clone)]
pub struct Dispatcher {
    catalogue: Arc<Catalogue>,
    limiter: Option<Arc<DefaultKeyedRateLimiter<String>>>,
}

/// What the endpoint sent along with the message.
fn attached<T: Send + Sync + 'static>(context: &Context) -> Result<&T, ErrorData> {
    let attached = context.extensions.get::<http::request::Parts>().and_then(|parts| parts.extensions.get());
    attached.ok_or_else(|| ErrorData::internal_error("The request did not come through the endpoint.", None))
}

impl Dispatcher {
    pub fn new(catalogue: Catalogue, calls_per_minute: Option<NonZeroU32>) -> Self {
        let limiter = calls_per_minute.map(|calls| Arc::new(RateLimiter::keyed(Quota::per_minute(calls))));
        Self { catalogue: Arc::new(catalogue), limiter }
    }

    fn count_call(&self, client: &Client) -> Result<(), Failure> {
        let Some(limiter) = &self.limiter else { return Ok(()) };
        if limiter.len() > REMEMBERED_CREDENTIALS {
            limiter.retain_recent();
        }
        limiter.check_key(&client.credential_key).map_err(|refusal| {
            let seconds = refusal.wait_time_from(limiter.clock().now()).as_secs() + 1;
            Failure::rate_limited(format!(
                "This connection has made too many calls. The next is allowed in {seconds} s."
            ))
        })
    }

    async fn run(&self, tool: &Tool, client: &Client, request: CallToolRequestParams) -> Result<Output, Failure> {
        if client.scope < tool.scope() {
            return Err(Failure::above_scope(tool.name, tool.scope(), client.scope));
        }
        self.count_call(client)?;
        tool.call(&client.api, request.arguments.unwrap_or_default()).await
    }

    /// The address and the page of each card.
    fn cards(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        self.catalogue.tools.iter().filter_map(|tool| tool.card.zip(self.catalogue.card))
    }

    async fn read(&self, client: &Client, uri: &str) -> Result<ResourceContents, Failure> {
        self.count_call(client)?;
        if let Some((_, page)) = self.cards().find(|(address, _)| *address == uri) {
            return Ok(ResourceContents::text(page, uri).with_mime_type(CARD_TYPE));
        }
        let mut resources = self.catalogue.resources.iter();
        match resources.find_map(|resource| Some((resource, resource.variable_in(uri)?))) {
            Some((resource, variable)) => {
                Ok(ResourceContents::text((resource.read)(&client.api, variable).await?, uri).with_mime_type(JSON))
            }
            None => Err(Failure::not_found(format!("There is no resource at '{}'.", excerpt(uri)))),
        }
    }
}

impl ServerHandler for Dispatcher {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_prompts().enable_resources().enable_tools().build())
            .with_server_info(
                Implementation::new(self.catalogue.name, env!("CARGO_PKG_VERSION")).with_title("Quizhall"),
            )
            .with_instructions(self.catalogue.instructions)
    }

    async fn list_tools(&self, _: Page, context: Context) -> Result<ListToolsResult, ErrorData> {
        let scope = attached::<Client>(&context)?.scope;
        let covered = self.catalogue.tools.iter().filter(|tool| tool.scope() <= scope);
        let mut list = ListToolsResult::with_all_items(covered.map(Tool::listing).collect());
        (list.ttl_ms, list.cache_scope) = (Some(TOOL_LIST_TTL_MS), Some(CacheScope::Private));
        Ok(list)
    }

    async fn call_tool(&self, request: CallToolRequestParams, context: Context) -> Result<CallToolResponse, ErrorData> {
        let Some(tool) = self.catalogue.tools.iter().find(|tool| tool.name == request.name) else {
            return Err(ErrorData::invalid_params(format!("Unknown tool: {}", excerpt(&request.name)), None));
        };
        let result = match self.run(tool, attached(&context)?, request).await {
            Ok(output) => output.into_result(attached(&context)?),
            Err(failure) => CallToolResult::error(vec![ContentBlock::text(failure.to_json(self.catalogue.path))]),
        };
        Ok(result.into())
    }

    async fn list_resources(&self, _: Page, _: Context) -> Result<ListResourcesResult, ErrorData> {
        let fixed = self.catalogue.resources.iter().filter(|resource| !resource.is_template());
        let listed = fixed.map(|resource| {
            model::Resource::new(resource.uri, resource.name)
                .with_description(resource.description)
                .with_mime_type(JSON)
        });
        let cards = self.cards().map(|(uri, _)| model::Resource::new(uri, "card").with_mime_type(CARD_TYPE));
        Ok(ListResourcesResult::with_all_items(listed.chain(cards).collect()))
    }

    async fn list_prompts(&self, _: Page, _: Context) -> Result<ListPromptsResult, ErrorData> {
        Ok(ListPromptsResult::with_all_items(self.catalogue.prompts.iter().map(Prompt::listing).collect()))
    }

    async fn get_prompt(&self, request: GetPromptRequestParams, _: Context) -> Result<GetPromptResponse, ErrorData> {
        let Some(prompt) = self.catalogue.prompts.iter().find(|prompt| prompt.name == request.name) else {
            return Err(ErrorData::invalid_params(format!("Unknown prompt: {}", excerpt(&request.name)), None));
        };
        let message = PromptMessage::new_text(Role::User, prompt.message(&request.arguments.unwrap_or_default()));
        Ok(GetPromptResult::new(vec![message]).with_description(prompt.description).into())
    }

    async fn list_resource_templates(&self, _: Page, _: Context) -> Result<ListResourceTemplatesResult, ErrorData> {
        let templates = self.catalogue.resources.iter().filter(|resource| resource.is_template());
        let listed = templates.map(|template| {
            let listing = model::ResourceTemplate::new(template.uri, template.name);
            listing.with_description(template.description).with_mime_type(JSON)
        });
        Ok(ListResourceTemplatesResult::with_all_items(listed.collect()))
    }

    async fn read_resource(
        &self,
        request: ReadResourceRequestParams,
        context: Context,
    ) -> Result<ReadResourceResponse, ErrorData> {
        let contents = self.read(attached(&context)?, &request.uri).await.map_err(|failure| {
            let (message, data) =
                (failure.to_json(self.catalogue.path), Some(serde_json::json!({ "uri": request.uri })));
            match failure.category {
                Category::Business => ErrorData::resource_not_found(message, data),
                Category::Validation => ErrorData::invalid_params(message, data),
                Category::Permission | Category::RateLimit | Category::Transient => {
                    ErrorData::internal_error(message, data)
                }
            }
        })?;
        Ok(ReadResourceResult::new(vec![contents]).with_ttl_ms(0).with_cache_scope(CacheScope::Private).into())
    }
}
