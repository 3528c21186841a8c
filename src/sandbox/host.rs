//! What this kernel offers, and the isolation that follows from it.

use std::path::PathBuf;

use anyhow::{Result, bail};

use super::{Confinement, Phase, SandboxUser, paths, user};

#[derive(Clone, Copy, Debug)]
pub struct KernelFeatures {
    pub landlock_abi: Option<u32>,
    pub seccomp: bool,
    /// Whether seccomp can put a call to a listener.
    pub listeners: bool,
    pub root: bool,
    pub can_switch_user: bool,
}

impl KernelFeatures {
    pub fn probe() -> Self {
        const ASK_VERSION: libc::c_uint = 1;
        // SAFETY: with this flag the kernel reads no memory and only returns its ABI version.
        let abi = unsafe {
            libc::syscall(
                libc::SYS_landlock_create_ruleset,
                0usize,
                0usize,
                ASK_VERSION,
            )
        };
        let seccomp = accepts_filter_flags(0);
        Self {
            landlock_abi: u32::try_from(abi).ok().filter(|abi| *abi > 0),
            seccomp,
            listeners: seccomp && can_have_listener(),
            root: rustix::process::geteuid().is_root(),
            can_switch_user: user::can_switch(),
        }
    }
}

fn accepts_filter_flags(flags: libc::c_ulong) -> bool {
    // SAFETY: the null filter installs nothing; the kernel says EFAULT once it has accepted the flags.
    unsafe {
        libc::syscall(
            libc::SYS_seccomp,
            libc::SECCOMP_SET_MODE_FILTER,
            flags,
            0usize,
        )
    };
    std::io::Error::last_os_error().raw_os_error() == Some(libc::EFAULT)
}

/// A process has at most one listener, and WSL and some container managers have taken it.
fn can_have_listener() -> bool {
    // SAFETY: this `prctl` only reads the calling thread's mode.
    let filtered = unsafe { libc::prctl(libc::PR_GET_SECCOMP) } != 0;
    let try_in_a_spare_thread = || {
        let attempt = || {
            rustix::thread::set_no_new_privs(true).is_ok()
                && super::bpf::install(&super::bpf::allow_all(), true).is_ok()
        };
        std::thread::spawn(attempt).join().unwrap_or(false)
    };
    accepts_filter_flags(libc::SECCOMP_FILTER_FLAG_NEW_LISTENER)
        && (!filtered || try_in_a_spare_thread())
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Isolation {
    Landlock {
        switch_user: bool,
        listener: bool,
    },
    /// No Landlock: file modes keep an unprivileged user out, and a listener keeps it from writing.
    UserOnly,
    Unconfined,
}

impl Isolation {
    /// The best that the host allows. It fails closed.
    pub fn choose(features: KernelFeatures) -> Result<Self> {
        const LAST_RESORT: &str = "or pass --unconfined if you trust every submission";
        if !features.seccomp {
            bail!(
                "cannot confine submissions: this kernel has no seccomp filters. \
                 Use an ordinary Linux kernel, {LAST_RESORT}"
            );
        }
        if features.landlock_abi.is_some() {
            return Ok(Self::Landlock {
                switch_user: features.can_switch_user,
                listener: features.listeners,
            });
        }
        if features.can_switch_user && features.listeners {
            return Ok(Self::UserOnly);
        }
        bail!(
            "cannot confine submissions: Landlock is not available. Use Linux 5.13 or later with \
             `landlock` in its lsm= boot option, {}{LAST_RESORT}",
            if features.root {
                ""
            } else {
                "or run as root, "
            }
        )
    }

    /// The name in every report.
    pub fn name(self) -> &'static str {
        match self {
            Self::Landlock { .. } => "landlock+seccomp",
            Self::UserOnly => "uid+seccomp",
            Self::Unconfined => "none",
        }
    }

    pub fn switches_user(self) -> bool {
        matches!(
            self,
            Self::UserOnly
                | Self::Landlock {
                    switch_user: true,
                    ..
                }
        )
    }

    /// `shared` are the paths outside the user's own folders that the process must reach.
    pub fn confinement(
        self,
        phase: Phase,
        user: &SandboxUser,
        shared: &[PathBuf],
        own: Vec<PathBuf>,
        writable: Option<PathBuf>,
    ) -> Result<Option<Confinement>> {
        let parents = own.iter().filter_map(|folder| folder.parent());
        let mut needed = shared.iter().map(PathBuf::as_path).chain(parents);
        let closed = user
            .id()
            .and_then(|_| needed.find(|path| !paths::open_to_others(path)));
        let (landlock, listener) = match (self, closed) {
            (Self::Unconfined, _) => return Ok(None),
            (Self::Landlock { listener, .. }, _) => (true, listener),
            (Self::UserOnly, None) => (false, true),
            (Self::UserOnly, Some(path)) => bail!(
                "without Landlock, programs run as an unprivileged user, who cannot reach {}. \
                 Keep toolchains and TMPDIR in folders that every user can enter",
                path.display()
            ),
        };
        Ok(Some(Confinement {
            phase,
            landlock,
            listener,
            // A toolchain in root's home is out of another user's reach: stay root, without capabilities.
            user: user.id().filter(|_| closed.is_none()),
            readable: [shared, &own].concat(),
            writable,
        }))
    }

    /// Refuses if submissions could read `private`, which holds answers, hand-ins or marks.
    pub fn keeps_private(self, private: &std::path::Path, toolchain: &[PathBuf]) -> Result<()> {
        let Ok(real) = private.canonicalize() else {
            return Ok(());
        };
        match self {
            Self::Landlock { .. } => {
                let mut roots = paths::system().iter().chain(toolchain);
                if let Some(root) = roots.find(|root| real.starts_with(root)) {
                    bail!(
                        "{} lies under {}, which submissions must be able to read. Move it elsewhere",
                        private.display(),
                        root.display()
                    );
                }
            }
            Self::UserOnly => {
                if let Some(exposed) = paths::exposed_to_others(&real) {
                    bail!(
                        "without Landlock, only file modes keep submissions out, and {} is open to \
                         every user. Run `chmod o-rwx {}`",
                        exposed.display(),
                        real.display()
                    );
                }
            }
            Self::Unconfined => {}
        }
        Ok(())
    }
}
