//! A grant is one consent. Its code, its refresh tokens and its access tokens all end with it.

use quizhall_core::access::{CredentialKind, Scope};
use quizhall_core::id::{GrantId, UserId};
use quizhall_core::time::{DAY, HOUR, Timestamp};
use serde::Deserialize;
use serde_json::{Value, json};

use super::clients::Client;
use crate::db::{Conn, DbError, Tx, sql};
use crate::platform::app::App;
use crate::platform::audit::{self, Action, Actor};
use crate::platform::error::ApiError;
use crate::platform::gate;
use crate::platform::secret::{Secret, SecretHash};

const REFRESH_DAYS: u32 = 90;

#[derive(Deserialize)]
pub struct Grant {
    pub id: GrantId,
    user_id: UserId,
    pub client_id: String,
    client_name: String,
    pub redirect_uri: String,
    pub scope: Scope,
    pub audience: String,
    pub code_challenge: String,
    pub code_used_at: Option<Timestamp>,
    pub expires_at: Timestamp,
}

/// Holds the grant that `condition` picks by a secret's hash, so that requests which race on it take turns.
pub async fn hold(conn: &mut Conn, condition: &str, hash: SecretHash) -> Result<Option<Grant>, DbError> {
    let enabled = "EXISTS (SELECT 1 FROM users u WHERE u.id = oauth_grants.user_id AND u.disabled_since IS NULL)";
    hold_even_if_suspended(conn, &format!("{enabled} AND {condition}"), hash).await
}

/// A disabled account's grant works again once the account is enabled, so it can still be revoked meanwhile.
pub async fn hold_even_if_suspended(
    conn: &mut Conn,
    condition: &str,
    hash: SecretHash,
) -> Result<Option<Grant>, DbError> {
    let update = sql("UPDATE oauth_grants SET scope = scope WHERE revoked_at IS NULL AND");
    let columns =
        "id, user_id, client_id, client_name, redirect_uri, scope, audience, code_challenge, code_used_at, expires_at";
    update.with(condition, hash).then("RETURNING").then(columns).optional(conn).await
}

impl Grant {
    /// Ends the grant on the client's word or its misconduct, and commits.
    pub async fn revoke(&self, app: &App, mut tx: Tx, reason: &str) -> Result<(), DbError> {
        sql("UPDATE oauth_grants SET revoked_at = $2 WHERE id = $1").bind(self.id).bind(app.now()).run(&mut tx).await?;
        self.commit_revocation(app, tx, Action::ConnectionRevoke, reason).await
    }

    /// Ends one access token on the client's word, and commits.
    pub async fn revoke_access_token(&self, app: &App, mut tx: Tx, hash: SecretHash) -> Result<(), DbError> {
        sql("DELETE FROM api_tokens WHERE secret_hash = $1").bind(hash).run(&mut tx).await?;
        self.commit_revocation(app, tx, Action::ConnectionRevokeToken, "client_asked").await
    }

    async fn commit_revocation(&self, app: &App, mut tx: Tx, action: Action, reason: &str) -> Result<(), DbError> {
        let actor = Actor {
            user: self.user_id,
            credential: CredentialKind::Connection,
            credential_id: Some(self.id.0),
            now: app.now(),
        };
        audit::record(&mut tx, actor, action, self.id, json!({ "client": self.client_name, "reason": reason })).await?;
        tx.commit().await?;
        gate::recheck_streams(app);
        Ok(())
    }

    /// Makes new tokens and commits. The reply is as in RFC 6749 §5.1.
    pub async fn issue_tokens(&self, app: &App, mut tx: Tx, client: &Client) -> Result<Value, ApiError> {
        let (now, access) = (app.now(), Secret::generate("quiz_oat_")?);
        sql("INSERT INTO api_tokens (user_id, name, secret_hash, prefix, audience, grant_id, created_at, expires_at)
             VALUES ($1, '', $2, '', $3, $4, $5, $6)")
        .bind(self.user_id)
        .bind(access.hash())
        .bind(&self.audience)
        .bind(self.id)
        .bind(now)
        .bind(now + HOUR)
        .run(&mut tx)
        .await?;
        let mut reply = json!({ "access_token": access.reveal(), "token_type": "Bearer", "expires_in": HOUR.as_secs(), "scope": self.scope });

        let expires_at = now + if client.may_refresh { DAY * REFRESH_DAYS } else { HOUR };
        if client.may_refresh {
            let refresh = Secret::generate("quiz_ort_")?;
            let insert =
                sql("INSERT INTO oauth_refresh_tokens (secret_hash, grant_id, expires_at) VALUES ($1, $2, $3)");
            insert.bind(refresh.hash()).bind(self.id).bind(expires_at).run(&mut tx).await?;
            reply["refresh_token"] = refresh.reveal().into();
        }
        let update =
            sql("UPDATE oauth_grants SET code_used_at = COALESCE(code_used_at, $2), expires_at = $3 WHERE id = $1");
        update.bind(self.id).bind(now).bind(expires_at).run(&mut tx).await?;
        tx.commit().await?;
        Ok(reply)
    }
}
