use std::str::FromStr;

use anyhow::Result;
use quizhall_api::Api;
use quizhall_api::tokens::{self, DEFAULT_LIFETIME_IN_DAYS, DEFAULT_SCOPE, NewToken};
use quizhall_core::access::Scope;
use quizhall_core::id::TokenId;

use crate::input::Confirmation;
use crate::output::{Listing, day, note, say};

#[derive(clap::Subcommand)]
pub enum Token {
    /// Make a token, and print its secret alone on standard output
    Create {
        /// What it is for, to tell it from your others
        #[arg(long, default_value = "Command line")]
        name: String,
        /// quiz:read (the reading MCP tools), quiz (all MCP tools) or api (the whole API, for scripts)
        #[arg(long, default_value_t = DEFAULT_SCOPE)]
        scope: Scope,
        /// How long it lasts: 30, 90, 365 or never
        #[arg(long, default_value_t = DEFAULT_LIFETIME_IN_DAYS.to_string())]
        days: String,
    },
    /// List your tokens
    List(Listing),
    /// End a token, from its next request on
    Revoke {
        id: TokenId,
        #[command(flatten)]
        confirmation: Confirmation,
    },
}

impl Token {
    pub async fn run(self, api: &Api) -> Result<()> {
        match self {
            Self::Create { name, scope, days } => {
                let expires_in_days =
                    (!days.eq_ignore_ascii_case("never")).then(|| u32::from_str(&days).unwrap_or_default());
                let created = api.call(tokens::create(&NewToken { name, scope, expires_in_days })).await?;
                say(&created.token)?;
                let expiry = created
                    .details
                    .expires_at
                    .map_or("never expires".to_owned(), |end| format!("expires on {}", day(end)));
                note(format_args!(
                    "Token {} has the scope '{scope}' and {expiry}. It is not shown again.",
                    created.details.id
                ));
            }
            Self::List(listing) => {
                let header = ["ID", "Name", "Scope", "Starts with", "Last used", "Ends"];
                listing
                    .show(api, tokens::list(), "No tokens yet. `quiz token create` makes one.", header, cells)
                    .await?;
            }
            Self::Revoke { id, confirmation } => {
                let listed = api.call(tokens::list()).await?;
                if let Some(token) = listed.iter().find(|token| token.id == id && token.revoked_at.is_none()) {
                    confirmation.ask(format_args!(
                        "Whatever uses the token '{}' stops working at once. It cannot be brought back.",
                        token.name
                    ))?;
                }
                say(format_args!("Revoked token {id}, '{}'.", api.call(tokens::revoke(id)).await?.name))?
            }
        }
        Ok(())
    }
}

fn cells(token: tokens::Token) -> [String; 6] {
    let day_or_never = |time: Option<_>| time.map_or("never".to_owned(), day);
    let ends = token.revoked_at.map_or_else(|| day_or_never(token.expires_at), |time| format!("revoked {}", day(time)));
    [token.id.to_string(), token.name, token.scope.to_string(), token.prefix, day_or_never(token.last_used_at), ends]
}
