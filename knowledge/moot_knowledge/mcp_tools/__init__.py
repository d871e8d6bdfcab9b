"""The user's MCP servers, as sources of evidence."""
