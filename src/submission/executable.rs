//! Recognising ready-made programs by their first bytes.

#[cfg(target_arch = "x86_64")]
const THIS_MACHINE: u16 = 62;
#[cfg(target_arch = "aarch64")]
const THIS_MACHINE: u16 = 183;

#[derive(Debug, PartialEq)]
pub enum Binary {
    Native,
    /// Starts with `#!`.
    Script,
    /// Completes "the file is …".
    Foreign(String),
}

pub fn recognise(bytes: &[u8]) -> Option<Binary> {
    let foreign = |what: &str| Some(Binary::Foreign(what.to_owned()));
    match bytes {
        [b'#', b'!', ..] => Some(Binary::Script),
        [0x7f, b'E', b'L', b'F', ..] => {
            Some(elf(bytes).unwrap_or_else(|| Binary::Foreign("a damaged Linux program".into())))
        }
        [b'M', b'Z', ..] if bytes.contains(&0) => foreign("a Windows program"),
        [0xce | 0xcf, 0xfa, 0xed, 0xfe, ..] | [0xca, 0xfe, 0xba, 0xbe, 0, 0, 0, 0..0x20, ..] => {
            foreign("a macOS program")
        }
        [0xca, 0xfe, 0xba, 0xbe, ..] => foreign("a compiled Java class"),
        [0, b'a', b's', b'm', ..] => foreign("a WebAssembly module"),
        _ => None,
    }
}

pub fn can_run(bytes: &[u8]) -> bool {
    matches!(recognise(bytes), Some(Binary::Native | Binary::Script))
}

fn elf(bytes: &[u8]) -> Option<Binary> {
    const SIXTY_FOUR_BIT: u8 = 2;
    const OBJECT_FILE: u16 = 1;
    let header: &[u8; 52] = bytes.first_chunk()?;
    let word = |at: usize| u16::from_le_bytes([header[at], header[at + 1]]);
    let (kind, machine) = (word(16), word(18));
    if machine != THIS_MACHINE || header[4] != SIXTY_FOUR_BIT {
        let processor = match machine {
            3 => "32-bit x86",
            40 => "32-bit ARM",
            62 => "x86-64",
            183 => "64-bit ARM (aarch64)",
            243 => "RISC-V",
            _ => "another processor",
        };
        return Some(Binary::Foreign(format!("a Linux program for {processor}")));
    }
    // The section headers come last, so a file that ends before them was cut short.
    let sections_at = u64::from_le_bytes(*header[40..].first_chunk()?);
    (sections_at <= bytes.len() as u64).then(|| match kind {
        OBJECT_FILE => Binary::Foreign("an object file that is not yet linked".into()),
        _ => Binary::Native,
    })
}
