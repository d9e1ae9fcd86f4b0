-- A client that names no resource leaves the catalogue of tools to the user.
ALTER TABLE oauth_requests ADD COLUMN names_resource BOOLEAN NOT NULL DEFAULT TRUE;
