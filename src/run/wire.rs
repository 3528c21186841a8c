//! Messages and descriptors over a Unix socket: a length, then the message.

use std::io::{self, IoSlice, IoSliceMut, Read, Write};
use std::mem::MaybeUninit;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::path::PathBuf;

use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags,
};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Activity, HostLimit, Limits, Outcome};
use crate::sandbox::{Confinement, Phase, Sanitizer};

const CONTROL_SPACE: usize = rustix::cmsg_space!(ScmRights(2));

#[derive(Serialize, Deserialize)]
pub enum Request {
    /// Comes with the program's stdin and stdout.
    Start(Box<Launch>),
    Kill,
    Probe,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Launch {
    /// Takes the place of the path that starts `argv`.
    pub name: String,
    pub argv: Vec<String>,
    pub environment: Vec<String>,
    pub folder: PathBuf,
    pub limits: Limits,
    /// Those that leave the program less than `limits`.
    pub host_limits: Vec<HostLimit>,
    pub confinement: Option<Confinement>,
    pub phase: Phase,
    pub notes_denied_paths: bool,
    pub stderr_to_stdout: bool,
    pub may_hang_up: bool,
    pub background_threads: Vec<String>,
}

impl Launch {
    /// Whether it is a tool or a compiler, which may start any processes.
    pub fn forks(&self) -> bool {
        self.phase != Phase::Submission
    }

    /// The unprivileged user that it runs as.
    pub fn user(&self) -> Option<u32> {
        self.confinement.as_ref()?.user
    }

    /// Whether the sandbox holds the program to one process.
    pub fn is_alone(&self) -> bool {
        self.confinement.is_some() && !self.forks() && !self.is_family()
    }

    /// Whether a tracer must follow each of its processes.
    pub fn is_family(&self) -> bool {
        let Limits {
            processes,
            sanitizer,
            ..
        } = self.limits;
        self.confinement.is_some()
            && (processes.is_some() || sanitizer == Sanitizer::ErrorsAndLeaks)
    }

    pub fn reads_own_maps(&self) -> bool {
        (self.confinement.as_ref()).is_some_and(|it| it.reads_own_maps)
    }

    pub fn is_sanitized(&self) -> bool {
        self.limits.sanitizer != Sanitizer::Off
    }
}

#[derive(Serialize, Deserialize)]
pub enum Reply {
    Activity(Activity),
    /// An error is a fault of the sandbox, never of the program.
    Finished(Result<Outcome, String>),
}

pub fn send(
    mut socket: &UnixStream,
    message: &impl Serialize,
    descriptors: &[BorrowedFd],
) -> io::Result<()> {
    let mut frame = postcard::to_extend(message, vec![0; 4]).map_err(io::Error::other)?;
    let length = frame.len() as u32 - 4;
    frame[..4].copy_from_slice(&length.to_le_bytes());
    let mut space = [MaybeUninit::uninit(); CONTROL_SPACE];
    let mut control = SendAncillaryBuffer::new(&mut space);
    if !descriptors.is_empty() {
        control.push(SendAncillaryMessage::ScmRights(descriptors));
    }
    let sent = rustix::io::retry_on_intr(|| {
        rustix::net::sendmsg(
            socket,
            &[IoSlice::new(&frame)],
            &mut control,
            SendFlags::NOSIGNAL,
        )
    })?;
    socket.write_all(&frame[sent..])
}

pub fn receive<T: DeserializeOwned>(mut socket: &UnixStream) -> io::Result<(T, Vec<OwnedFd>)> {
    let mut length = [0; 4];
    let mut space = [MaybeUninit::uninit(); CONTROL_SPACE];
    let mut control = RecvAncillaryBuffer::new(&mut space);
    let received = rustix::io::retry_on_intr(|| {
        rustix::net::recvmsg(
            socket,
            &mut [IoSliceMut::new(&mut length)],
            &mut control,
            RecvFlags::CMSG_CLOEXEC,
        )
    })?;
    let mut descriptors = Vec::new();
    for message in control.drain() {
        if let RecvAncillaryMessage::ScmRights(rights) = message {
            descriptors.extend(rights);
        }
    }
    socket.read_exact(&mut length[received.bytes..])?;
    let mut body = vec![0; u32::from_le_bytes(length) as usize];
    socket.read_exact(&mut body)?;
    Ok((
        postcard::from_bytes(&body).map_err(io::Error::other)?,
        descriptors,
    ))
}
