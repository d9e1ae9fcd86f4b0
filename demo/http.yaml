# Model-written sample content.
quiz_name: HTTP Essentials
questions:
  - question: A signed-in user asks for a page that only admins may see. Which status fits?
    choices:
      - A. 400 Bad Request
      - B. 401 Unauthorized
      - C. 403 Forbidden
      - D. 409 Conflict
    answer: C
    category: Status codes
    explanation: The server knows who is asking, and refuses. Signing in again would change nothing.
    choice_explanations:
      A: The request is well formed.
      B: Despite its name, 401 means that valid credentials are missing.
      D: 409 reports a clash with the resource's present state.

  - question: Which of these methods are idempotent, so that a client may safely repeat one after a time-out?
    choices:
      - A. GET
      - B. POST
      - C. PUT
      - D. DELETE
    answer: [A, C, D]
    category: Methods
    explanation: Repeating one of these leaves the server as one request would. A second POST may make a second order.
    important: true

  - question: A POST is redirected, and must be sent again as a POST with the same body. Which status promises that?
    choices:
      - A. 301 Moved Permanently
      - B. 302 Found
      - C. 303 See Other
      - D. 307 Temporary Redirect
    answer: D
    category: Status codes
    explanation: 307 and 308 keep the method. Clients may turn a POST into a GET after 301 or 302, and do after 303.

  - question: |
      A reply carries this header:

      ```http
      Cache-Control: no-cache
      ```

      What may a cache do with the reply?
    choices:
      - A. Store it, but check with the server before each reuse
      - B. Use it once, without storing any part of it
      - C. Store it and reuse it until the browser is closed
    answer: A
    category: Caching
    explanation: The directive that forbids storing is `no-store`.

  - question: A client sends `If-None-Match` with the ETag of its copy, which is still current. What does a GET return?
    choices:
      - A. 200 OK, with the whole body
      - B. 204 No Content
      - C. 304 Not Modified
      - D. 412 Precondition Failed
    answer: C
    category: Caching
    explanation: The reply has no body, and the client goes on using its copy.

  - question: Which cookie attribute keeps a page's scripts from reading the cookie?
    choices:
      - A. Secure
      - B. HttpOnly
      - C. SameSite
      - D. Partitioned
    answer: B
    category: Security
    explanation: The browser still sends the cookie, but leaves it out of `document.cookie`.
    choice_explanations:
      A: Secure keeps the cookie off unencrypted connections.
      C: SameSite limits which sites' requests carry the cookie.

  - question: Which address has the same origin as `https://example.org/shop`?
    choices:
      - A. `https://example.org:443/blog`
      - B. `http://example.org/shop`
      - C. `https://www.example.org/shop`
      - D. `https://example.org:8443/shop`
    answer: A
    category: Security
    explanation: An origin is the scheme, the host and the port. The path is no part of it, and 443 is the default for HTTPS.

  - question: Which part of `https://example.org/search?q=tea#results` does a browser never send to the server?
    choices:
      - A. The host
      - B. The path
      - C. The query
      - D. The fragment
    answer: D
    category: Methods
    explanation: Whatever follows the `#` stays in the browser, which uses it to find a place in the page.
