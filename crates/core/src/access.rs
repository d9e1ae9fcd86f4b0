//! Who may reach what. This is the whole rule; the server's gate only finds the facts and applies it.

use crate::words;

words! {
    /// How far a token reaches. Each scope includes the ones before it.
    pub enum Scope {
        QuizRead = "quiz:read",
        Quiz = "quiz",
        Api = "api",
    }
}

words! {
    pub enum Role {
        Student = "student",
        Teacher = "teacher",
        Admin = "admin",
    }
}

/// What a route asks of its caller.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Access {
    /// Nothing: no credential is read.
    Public,
    /// An account, or open mode: the caller's own study material.
    Study,
    /// An account.
    Account,
    /// A person at a browser or at the command line, and never a token.
    Session,
    /// The MCP endpoint.
    Mcp,
}

/// The kind of proof that a request came with.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Credential {
    PersonalToken {
        scope: Scope,
    },
    /// `MCP_AUTH_TOKEN`.
    McpSecret,
    /// The `quiz` command on its own database.
    Command,
    /// `quiz mcp` on its own database.
    Stdio {
        scope: Scope,
    },
    /// No proof at all, while open mode holds.
    Open,
}

/// The facts about a request that the rule may use. No entity is among them, so a refusal tells nothing about one.
#[derive(Debug, Clone, Copy)]
pub struct Attempt {
    pub access: Access,
    /// The method is GET, HEAD or OPTIONS.
    pub reads_only: bool,
    /// An MCP tool sent it, in process.
    pub from_tool: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Refusal {
    /// The credential means nothing here, so the request counts as anonymous.
    WrongAudience,
    /// Holds the scope that would do.
    InsufficientScope(Scope),
    SessionRequired,
}

impl Credential {
    pub fn scope(self) -> Scope {
        match self {
            Self::PersonalToken { scope } | Self::Stdio { scope } => scope,
            Self::McpSecret => Scope::Quiz,
            Self::Command | Self::Open => Scope::Api,
        }
    }

    /// Checks the audience, then the scope, then the need for a person.
    pub fn admits(self, attempt: Attempt) -> Result<(), Refusal> {
        if !self.is_meant_for(attempt) {
            return Err(Refusal::WrongAudience);
        }
        if self.scope() < attempt.needed_scope() {
            return Err(Refusal::InsufficientScope(attempt.needed_scope()));
        }
        if attempt.access == Access::Session && self != Self::Command {
            return Err(Refusal::SessionRequired);
        }
        Ok(())
    }

    fn is_meant_for(self, attempt: Attempt) -> bool {
        match self {
            Self::PersonalToken { .. } | Self::Stdio { .. } => true,
            Self::McpSecret => attempt.access == Access::Mcp || attempt.from_tool,
            Self::Command => attempt.access != Access::Mcp,
            Self::Open => matches!(attempt.access, Access::Study | Access::Mcp),
        }
    }
}

impl Attempt {
    fn needed_scope(self) -> Scope {
        match self {
            // The endpoint's POST is only the JSON-RPC envelope; what a tool then does comes here again.
            Self { access: Access::Mcp, .. } | Self { from_tool: true, reads_only: true, .. } => Scope::QuizRead,
            Self { from_tool: true, .. } => Scope::Quiz,
            Self { from_tool: false, .. } => Scope::Api,
        }
    }
}
