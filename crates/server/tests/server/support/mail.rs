use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

pub const SMTP_PASSWORD: &str = "the-password-of-the-mail-server";

/// A mail server on loopback. It reads a letter to `full@example.org`, and then refuses it.
pub struct Mailbox {
    pub url: String,
    letters: UnboundedReceiver<String>,
    is_down: Arc<AtomicBool>,
}

impl Mailbox {
    pub async fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("smtp://quizhall:{SMTP_PASSWORD}@{}", listener.local_addr().unwrap());
        let (sender, letters) = unbounded_channel();
        let is_down = Arc::new(AtomicBool::new(false));
        let hangs_up = is_down.clone();
        tokio::spawn(async move {
            while let Ok((socket, _)) = listener.accept().await {
                if !hangs_up.load(Ordering::SeqCst) {
                    tokio::spawn(converse(socket, sender.clone()));
                }
            }
        });
        Self { url, letters, is_down }
    }

    pub fn set_down(&self, is_down: bool) {
        self.is_down.store(is_down, Ordering::SeqCst);
    }

    pub fn is_empty(&self) -> bool {
        self.letters.is_empty()
    }

    pub fn next_letter(&mut self) -> String {
        self.letters.try_recv().unwrap()
    }

    /// The one-time link in the next letter, which must be to this address.
    pub fn link_to(&mut self, address: &str) -> String {
        let letter = self.next_letter();
        assert!(letter.contains(&format!("To: {address}")), "{letter}");
        letter.split_whitespace().find(|word| word.contains("/welcome#") || word.contains("/join#")).unwrap().to_owned()
    }
}

async fn converse(mut socket: TcpStream, letters: UnboundedSender<String>) -> std::io::Result<()> {
    let (reader, mut writer) = socket.split();
    let mut lines = BufReader::new(reader).lines();
    writer.write_all(b"220 Ready\r\n").await?;
    while let Some(command) = lines.next_line().await? {
        let reply = match command.split(' ').next() {
            Some("EHLO") => "250-localhost\r\n250 AUTH PLAIN\r\n",
            Some("AUTH") => "235 Accepted\r\n",
            Some("DATA") => {
                writer.write_all(b"354 Go on\r\n").await?;
                let mut letter = String::new();
                while let Some(line) = lines.next_line().await?.filter(|line| line != ".") {
                    // Quoted-printable breaks a long line with `=`.
                    letter += &line.strip_suffix('=').map_or_else(|| format!("{line}\n"), str::to_owned);
                }
                let is_full = letter.contains("To: full@example.org");
                drop(letters.send(letter));
                if is_full { "552 Mailbox full\r\n" } else { "250 Taken\r\n" }
            }
            _ => "250 OK\r\n",
        };
        writer.write_all(reply.as_bytes()).await?;
    }
    Ok(())
}
