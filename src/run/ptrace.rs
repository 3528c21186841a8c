//! The `ptrace` requests that a tracer makes of a stopped thread.

use libc::{c_int, c_uint, user_regs_struct};
use rustix::process::Pid;

/// Whether it worked. It fails if the thread has been killed meanwhile.
pub fn request(request: c_uint, thread: Pid, data: c_int) -> bool {
    // SAFETY: these requests take a number as their data, and no pointer.
    unsafe { call(request, thread, 0, data as usize) }
}

/// # Safety
/// `address` and `data` must be what `request` is defined with.
unsafe fn call(request: c_uint, thread: Pid, address: usize, data: usize) -> bool {
    let thread = thread.as_raw_nonzero().get();
    // SAFETY: the caller's promise.
    unsafe { libc::syscall(libc::SYS_ptrace, request, thread, address, data) >= 0 }
}

/// The kernel's `ptrace_syscall_info`.
#[derive(Default)]
#[repr(C)]
pub struct SyscallInfo {
    header: [u64; 3],
    /// On entry the call's number, and on exit its result.
    pub value: i64,
    pub arguments: [u64; 6],
}

pub fn syscall_info(thread: Pid) -> Option<SyscallInfo> {
    const GET_SYSCALL_INFO: c_uint = 0x420e;
    let mut info = SyscallInfo::default();
    let (size, place) = (size_of::<SyscallInfo>(), &raw mut info as usize);
    // SAFETY: the kernel writes no more than the size that it is given.
    unsafe { call(GET_SYSCALL_INFO, thread, size, place) }.then_some(info)
}

/// The thread or process that `thread` has just started.
pub fn new_task(thread: Pid) -> Option<Pid> {
    let mut id: libc::c_ulong = 0;
    // SAFETY: the request writes one `unsigned long`.
    unsafe { call(libc::PTRACE_GETEVENTMSG, thread, 0, &raw mut id as usize) };
    Pid::from_raw(id as i32)
}

fn change_registers(thread: Pid, change: impl FnOnce(&mut user_regs_struct)) -> bool {
    let transfer = |request, registers: &mut user_regs_struct| {
        let mut place = libc::iovec {
            iov_base: std::ptr::from_mut(registers).cast(),
            iov_len: size_of::<user_regs_struct>(),
        };
        let set = libc::NT_PRSTATUS as usize;
        // SAFETY: the kernel keeps within the live structure that `place` describes.
        unsafe { call(request, thread, set, &raw mut place as usize) }
    };
    // SAFETY: all zeros is a valid set of registers.
    let mut registers = unsafe { std::mem::zeroed() };
    transfer(libc::PTRACE_GETREGSET, &mut registers) && {
        change(&mut registers);
        transfer(libc::PTRACE_SETREGSET, &mut registers)
    }
}

/// Of the call that `thread` is about to make.
pub fn set_first_argument(thread: Pid, value: u64) -> bool {
    #[cfg(target_arch = "x86_64")]
    return change_registers(thread, |registers| registers.rdi = value);
    #[cfg(target_arch = "aarch64")]
    return change_registers(thread, |registers| registers.regs[0] = value);
}

/// If a signal has interrupted one of `calls`, makes the thread try it again after the handler.
#[cfg(target_arch = "x86_64")]
pub fn restart_if_interrupted(thread: Pid, calls: &[libc::c_long]) {
    const RESTART_IF_THE_HANDLER_ASKS: i64 = -512;
    const RESTART_ALWAYS: i64 = -513;
    change_registers(thread, |registers| {
        if registers.rax as i64 == RESTART_IF_THE_HANDLER_ASKS
            && calls.contains(&(registers.orig_rax as i64))
        {
            registers.rax = RESTART_ALWAYS as u64;
        }
    });
}

/// Here the kernel has settled that before the tracer sees the signal.
#[cfg(target_arch = "aarch64")]
pub fn restart_if_interrupted(_: Pid, _: &[libc::c_long]) {}
