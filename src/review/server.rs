//! The loopback server: who may ask, and the few things that there are to ask for.
//!
//! No request names a file. The address's path starts with the token, so the page's own requests carry it.

use std::io::Read;
use std::net::{Ipv4Addr, TcpListener};
use std::time::Duration;

use anyhow::{Context, Result};
use oxhttp::model::header::{CONTENT_TYPE, HOST, HeaderName, ORIGIN};
use oxhttp::model::{Body, Method, Request, Response, StatusCode};
use serde::Deserialize;
use serde_json::json;

use super::change::Change;
use super::session::SharedSession;
use super::status::Status;
use crate::text;

/// Room for the keys of a group of thousands, and the longest comment.
const LARGEST_BODY: u64 = 1 << 20;
const MOST_CONNECTIONS: usize = 256;
const LONGEST_SILENCE: Duration = Duration::from_secs(120);
const MOST_OFFERED_COMMENTS: usize = 2000;
const HEADERS: [(&str, &str); 5] = [
    ("cache-control", "no-store"),
    ("content-security-policy", "frame-ancestors 'none'"),
    ("cross-origin-resource-policy", "same-origin"),
    ("referrer-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
];

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Question {
    Status,
    /// The class's own page has the empty name.
    Page(String),
    Decide(Change),
}

struct Handler {
    session: SharedSession,
    token: String,
    port: u16,
}

/// Serves on threads of its own until the process ends, and returns the address. Port 0 is any free one.
pub fn serve(session: SharedSession, port: u16) -> Result<String> {
    let cannot_listen = || format!("cannot listen on port {port}; give another --port, or none");
    // The server cannot say which port it was given, so a free one is found first.
    let free = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).and_then(|it| it.local_addr());
    let socket = free.with_context(cannot_listen)?;
    let mut secret = [0; 16];
    getrandom::fill(&mut secret)
        .map_err(|error| anyhow::anyhow!("cannot make a token: {error}"))?;
    let token = format!("{:032x}", u128::from_le_bytes(secret));
    let address = format!("http://{socket}/{token}/");
    let handler = Handler {
        session,
        token,
        port: socket.port(),
    };
    oxhttp::Server::new(move |request| handler.respond(request))
        .bind(socket)
        .with_global_timeout(LONGEST_SILENCE)
        .with_max_concurrent_connections(MOST_CONNECTIONS)
        .spawn()
        .with_context(cannot_listen)?;
    Ok(address)
}

impl Handler {
    fn respond(&self, request: &mut Request<Body>) -> Response<Body> {
        let path = request.uri().path().trim_start_matches('/');
        let (token, rest) = path.split_once('/').unwrap_or((path, "?"));
        // Digests compare in constant time.
        if blake3::hash(token.as_bytes()) != blake3::hash(self.token.as_bytes())
            || !self.is_from_own_page(request)
        {
            return refusal(
                StatusCode::FORBIDDEN,
                "Open the address that `grader review` printed. It changes with each start.",
            );
        }
        let answer = match (request.method(), rest) {
            (&Method::GET, "") => {
                let mut session = self.session.lock();
                session.refresh();
                (session.pages().served(session.version))
                    .map(|page| response(StatusCode::OK, "text/html", page))
            }
            (&Method::POST, "ask") => self.answer(request.body_mut()),
            _ => {
                return refusal(
                    StatusCode::NOT_FOUND,
                    "There is no such page. Open the address that `grader review` printed.",
                );
            }
        };
        answer.unwrap_or_else(|error| {
            refusal(StatusCode::INTERNAL_SERVER_ERROR, &format!("{error:#}"))
        })
    }

    /// Another site's page sends its own origin, and its own name as the host if it points that here.
    fn is_from_own_page(&self, request: &Request<Body>) -> bool {
        let header = |name: HeaderName| {
            request
                .headers()
                .get(name)
                .map(|it| it.to_str().unwrap_or_default())
        };
        let host = header(HOST).unwrap_or_default();
        let is_own_host = ["127.0.0.1", "localhost"]
            .iter()
            .any(|name| host == format!("{name}:{}", self.port));
        let is_own_origin = header(ORIGIN).map_or(request.method() == Method::GET, |it| {
            it == format!("http://{host}")
        });
        is_own_host && is_own_origin
    }

    fn answer(&self, body: &mut Body) -> Result<Response<Body>> {
        let (declared, mut bytes) = (body.len().unwrap_or_default(), Vec::new());
        body.take(LARGEST_BODY + 1).read_to_end(&mut bytes)?;
        if declared.max(bytes.len() as u64) > LARGEST_BODY {
            return Ok(refusal(
                StatusCode::PAYLOAD_TOO_LARGE,
                "the request is over the limit of 1 MiB",
            ));
        }
        let Ok(question) = serde_json::from_slice(&bytes) else {
            return Ok(refusal(
                StatusCode::BAD_REQUEST,
                "the request is not understood; reload the page",
            ));
        };
        let mut session = self.session.lock();
        session.refresh();
        let mut answer = match question {
            Question::Status => json!({}),
            Question::Page(name) => {
                let mut comments = session.decisions.comment_lines();
                comments.truncate(MOST_OFFERED_COMMENTS);
                json!({"markup": session.pages().named(&name)?, "comments": comments})
            }
            Question::Decide(change) => match session.decide(&change) {
                Ok(remark) => {
                    let saved =
                        change.shown(&session.results, &session.decisions, &session.group_values);
                    json!({"remark": remark, "saved": saved})
                }
                Err(error) => return Ok(refusal(StatusCode::CONFLICT, &format!("{error:#}"))),
            },
        };
        answer["status"] = json!(Status::of(&session));
        Ok(response(
            StatusCode::OK,
            "application/json",
            answer.to_string(),
        ))
    }
}

fn refusal(status: StatusCode, reason: &str) -> Response<Body> {
    response(status, "text/plain", text::printable(reason))
}

fn response(status: StatusCode, kind: &str, body: String) -> Response<Body> {
    let start = Response::builder()
        .status(status)
        .header(CONTENT_TYPE, format!("{kind}; charset=utf-8"));
    let whole = HEADERS
        .iter()
        .fold(start, |so_far, (name, value)| so_far.header(*name, *value));
    whole.body(body.into()).expect("the headers are valid")
}
