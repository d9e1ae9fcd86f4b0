pub const PATH: &str = "/app/api/mcp";
