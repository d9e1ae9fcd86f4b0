/// A YAML file of distinct questions, each about as long as one of a certification exam. B is always right.
pub fn yaml(count: usize) -> String {
    let question = |number: usize| {
        let topic = number % 12;
        format!(
            "- question: \"A service in zone {number} must stay reachable while its nodes are replaced one by one. \
             Which change keeps requests from failing?\"\n  \
             choices:\n    - \"A. Raise the time-out of client {number}\"\n    - \"B. Drain each node before it is replaced\"\n    \
             - \"C. Give every node the same address\"\n    - \"D. Turn the health checks off\"\n  \
             answer: \"B. Drain each node before it is replaced\"\n  category: \"Topic {topic}\"\n  \
             explanation: \"Draining lets the requests in hand finish, and sends new ones to the other nodes.\"\n"
        )
    };
    (0..count).map(question).collect()
}
