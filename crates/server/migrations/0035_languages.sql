-- A tag such as 'fr'. Without one, the web app follows the browser.
ALTER TABLE users ADD COLUMN language TEXT;
-- That of the last sign-in, or else of whoever made the account. Mail goes by it while `language` is NULL.
ALTER TABLE users ADD COLUMN last_language TEXT;
