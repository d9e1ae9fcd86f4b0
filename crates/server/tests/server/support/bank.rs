use serde_json::{Value, json};

use super::Client;

pub const PICTURE: &str = r#"<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>"#;

/// Its right choice is `right`.
pub fn mcq(prompt: &str) -> Value {
    let choices = json!([{ "text": "wrong" }, { "text": "right", "correct": true }, { "text": "also wrong" }]);
    json!({ "type": "mcq", "config": { "prompt": prompt, "choices": choices } })
}

/// Every text that only a key would show has `SECRET` in it.
pub fn one_of_each_type() -> [Value; 6] {
    let choices = json!([{ "text": "UDP", "feedback": "SECRET: it forgets" }, { "text": "TCP", "correct": true }]);
    let blanks = json!([{ "answers": [{ "number": 80 }] }, { "choices": choices }]);
    let pairs = json!([{ "prompt": "SSH", "target": "22" }, { "prompt": "DNS", "target": "53" }]);
    [
        ("mcq", json!({ "prompt": "Which one retransmits?", "choices": choices })),
        ("short", json!({ "prompt": "Who finds addresses?", "answers": [{ "text": "SECRET resolver" }] })),
        ("cloze", json!({ "prompt": "HTTP has port {{1}} on {{2}}.", "blanks": blanks })),
        ("match", json!({ "prompt": "Match the ports.", "pairs": pairs, "decoys": ["25"] })),
        ("order", json!({ "prompt": "Order the handshake.", "items": ["SYN", "SYN-ACK", "ACK"] })),
        ("open", json!({ "prompt": "Why layers?", "reference": "SECRET reasons", "rubric": "SECRET rubric" })),
    ]
    .map(|(kind, config)| json!({ "type": kind, "config": config, "explanation": "SECRET explanation" }))
}

impl Client {
    /// Gives its address.
    pub async fn create_pool(&self, name: &str) -> String {
        format!("/app/api/pools/{}", self.post("/app/api/pools", json!({ "name": name })).await.expect(201)["id"])
    }

    /// Gives the question's id.
    pub async fn publish(&self, pool: &str, question: Value) -> Value {
        self.post(&format!("{pool}/questions"), question).await.expect(201)["id"].take()
    }

    pub async fn share(&self, pool: &str, email: &str, role: &str) -> Value {
        self.put(&format!("{pool}/members"), json!({ "email": email, "role": role })).await.expect(200)
    }

    /// The excerpts of what a search finds.
    pub async fn found(&self, pool: &str, query: &str) -> Value {
        super::each(&self.get(&format!("{pool}/questions?{query}")).await.expect(200)["items"], "excerpt")
    }
}

/// An SVG of exactly this size, in which no two stretches are alike. Each `variant` is another picture.
pub fn picture_of(bytes: usize, variant: usize) -> String {
    let mut picture = format!("<svg>{variant}");
    for number in 0..=bytes / 8 {
        picture += &format!("{number:8}");
    }
    picture[..bytes].to_owned()
}
