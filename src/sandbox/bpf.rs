//! Assembles a table of system calls into a seccomp filter.
//!
//! The kernel compiles the filter anew for every run, at a cost that grows with its length, and
//! the usual crates emit several instructions a call and cannot ask a listener. This one bisects
//! over ranges of calls and shares equal rules.

use std::collections::BTreeMap;
use std::io;
use std::os::fd::{FromRawFd, OwnedFd};

use libc::{BPF_ABS, BPF_JEQ, BPF_JGE, BPF_JMP, BPF_JSET, BPF_LD, BPF_RET, BPF_W, sock_filter};

#[cfg(target_arch = "x86_64")]
const ARCHITECTURE: u32 = 0xc000_003e;
#[cfg(target_arch = "aarch64")]
const ARCHITECTURE: u32 = 0xc000_00b7;

/// Offsets in `seccomp_data`. An argument's low half comes first on both architectures.
const NUMBER_AT: u32 = 0;
const ARCHITECTURE_AT: u32 = 4;
const ARGUMENTS_AT: u32 = 16;

/// Stands for the process's own id in a rule, until [`Filter::for_process`].
pub const OWN_PID: u32 = 0x7fff_fff1;

#[derive(Clone, Debug, PartialEq)]
pub enum Rule {
    Allow,
    /// Returns this errno; with 0 the call does nothing and seems to succeed.
    Fail(i32),
    /// Puts the call to the listener.
    Ask,
    /// Stops the caller for its tracer.
    Trace,
    If {
        argument: u32,
        test: Test,
        then: Box<Rule>,
        otherwise: Box<Rule>,
    },
}

/// A test of an argument's low 32 bits, which are all that the kernel reads of an `int`.
#[derive(Clone, Debug, PartialEq)]
pub enum Test {
    IsOneOf(Vec<u32>),
    HasAnyOf(u32),
}

#[derive(Clone)]
pub struct Filter(Vec<sock_filter>);

impl Filter {
    /// `unknown` is the rule for the calls that are not in `table`.
    pub fn new(table: &BTreeMap<u32, Rule>, unknown: Rule) -> Self {
        // The last range is open, so it also takes x32's calls, which are numbered from 2^30.
        let end = table.keys().last().map_or(0, |last| last + 1);
        let mut ranges: Vec<_> = (0..=end)
            .map(|call| (call, table.get(&call).unwrap_or(&unknown)))
            .collect();
        ranges.dedup_by_key(|(_, rule)| *rule);

        let mut code = Assembler::default();
        let foreign = code.push(BPF_RET, libc::SECCOMP_RET_KILL_PROCESS, 0, 0);
        let search = code.bisect(&ranges);
        debug_assert_eq!(search, code.reversed.len() - 1);
        let native = code.load(NUMBER_AT);
        code.jump(BPF_JEQ, ARCHITECTURE, native, foreign);
        code.load(ARCHITECTURE_AT);
        code.reversed.reverse();
        Self(code.reversed)
    }

    pub fn for_process(&mut self, pid: u32) {
        self.0
            .iter_mut()
            .filter(|step| step.k == OWN_PID)
            .for_each(|step| step.k = pid);
    }
}

pub fn allow_all() -> Filter {
    let mut code = Assembler::default();
    code.rule(&Rule::Allow);
    Filter(code.reversed)
}

/// Binds the calling thread and its children for good. Returns the listener, if asked for one.
pub fn install(filter: &Filter, listen: bool) -> io::Result<Option<OwnedFd>> {
    let program = libc::sock_fprog {
        len: filter.0.len() as u16,
        filter: filter.0.as_ptr().cast_mut(),
    };
    // Older kernels would switch on a speculation defence that slows the program we are timing.
    let mut flags = libc::SECCOMP_FILTER_FLAG_SPEC_ALLOW;
    if listen {
        flags |= libc::SECCOMP_FILTER_FLAG_NEW_LISTENER;
    }
    // SAFETY: `program` points to live instructions, which the kernel only copies.
    let result = unsafe {
        libc::syscall(
            libc::SYS_seccomp,
            libc::SECCOMP_SET_MODE_FILTER,
            flags,
            &program,
        )
    };
    if result < 0 {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: with NEW_LISTENER the result is a new descriptor that nothing else owns.
    Ok(listen.then(|| unsafe { OwnedFd::from_raw_fd(result as i32) }))
}

/// Builds from the end, because jumps go only forward. A label is an index into `reversed`.
#[derive(Default)]
struct Assembler<'a> {
    reversed: Vec<sock_filter>,
    known: Vec<(&'a Rule, usize)>,
}

impl<'a> Assembler<'a> {
    fn push(&mut self, code: u32, k: u32, jt: u8, jf: u8) -> usize {
        self.reversed.push(sock_filter {
            code: code as u16,
            jt,
            jf,
            k,
        });
        self.reversed.len() - 1
    }

    fn load(&mut self, offset: u32) -> usize {
        self.push(BPF_LD | BPF_W | BPF_ABS, offset, 0, 0)
    }

    fn jump(&mut self, test: u32, k: u32, then: usize, otherwise: usize) -> usize {
        let distance = |label: usize| {
            u8::try_from(self.reversed.len() - 1 - label)
                .expect("the filter is under 256 instructions")
        };
        self.push(BPF_JMP | test, k, distance(then), distance(otherwise))
    }

    fn bisect(&mut self, ranges: &[(u32, &'a Rule)]) -> usize {
        if let [(_, rule)] = ranges {
            return self.rule(rule);
        }
        let (low, high) = ranges.split_at(ranges.len() / 2);
        let (above, below) = (self.bisect(high), self.bisect(low));
        self.jump(BPF_JGE, high[0].0, above, below)
    }

    fn rule(&mut self, rule: &'a Rule) -> usize {
        if let Some((_, label)) = self.known.iter().find(|(known, _)| *known == rule) {
            return *label;
        }
        let label = match rule {
            Rule::Allow => self.push(BPF_RET, libc::SECCOMP_RET_ALLOW, 0, 0),
            Rule::Fail(errno) => self.push(BPF_RET, libc::SECCOMP_RET_ERRNO | *errno as u32, 0, 0),
            Rule::Ask => self.push(BPF_RET, libc::SECCOMP_RET_USER_NOTIF, 0, 0),
            Rule::Trace => self.push(BPF_RET, libc::SECCOMP_RET_TRACE, 0, 0),
            Rule::If {
                argument,
                test,
                then,
                otherwise,
            } => {
                let (then, otherwise) = (self.rule(then), self.rule(otherwise));
                match test {
                    Test::HasAnyOf(bits) => self.jump(BPF_JSET, *bits, then, otherwise),
                    Test::IsOneOf(values) => values.iter().fold(otherwise, |next, value| {
                        self.jump(BPF_JEQ, *value, then, next)
                    }),
                };
                self.load(ARGUMENTS_AT + 8 * argument)
            }
        };
        self.known.push((rule, label));
        label
    }
}
