//! The isolation that follows from the kernel's features.

use std::path::PathBuf;

use anyhow::{Result, bail};

use super::{Confinement, KernelFeatures, Phase, SandboxUser, Sanitizer, fixed_random, paths};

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
             `landlock` in its lsm= boot option, or run as root on Linux 5.9 or later where \
             seccomp listeners are allowed, {LAST_RESORT}"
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

    /// Whether a submission's `getrandom` calls can be answered from a fixed stream.
    pub fn pins_random(self) -> bool {
        matches!(self, Self::UserOnly | Self::Landlock { listener: true, .. })
            && fixed_random::can_write_to_children()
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
            several_processes: false,
            sanitizer: Sanitizer::Off,
            reads_own_maps: false,
            landlock,
            listener,
            pins_random: true,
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
