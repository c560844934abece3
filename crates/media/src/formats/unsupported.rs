//! Recognises file formats that zxtower cannot run, so that the error can name the format and give advice.

use super::Fields;

#[derive(Debug, thiserror::Error)]
#[error("it is {}, which zxtower does not run{}", .0.name, .0.advice)]
pub struct Unsupported(&'static Known);

#[derive(Debug)]
struct Known {
    name: &'static str,
    extensions: &'static [&'static str],
    /// What a file starts with, if that is too long to be there by chance.
    signatures: &'static [&'static [u8]],
    /// A weaker test of the contents, used with a matching extension or when no other format matches.
    has_shape: Option<fn(&[u8]) -> bool>,
    advice: &'static str,
}

const DISK: &str = ": look for a tape or a snapshot of the program";
const SNAPSHOT: &str = ": convert it to .szx or .z80";
const TAPE: &str = ": convert it to .tzx";
const SOUND: &str = ": convert it to .wav";
const ARCHIVE: &str = ": unpack it first";

const fn known(name: &'static str, extensions: &'static [&'static str], advice: &'static str) -> Known {
    Known { name, extensions, signatures: &[], has_shape: None, advice }
}

impl Known {
    const fn signed(self, signatures: &'static [&'static [u8]]) -> Self {
        Self { signatures, ..self }
    }

    const fn shaped(self, has_shape: fn(&[u8]) -> bool) -> Self {
        Self { has_shape: Some(has_shape), ..self }
    }

    fn fits(&self, bytes: &[u8]) -> bool {
        self.has_shape.is_some_and(|has_shape| has_shape(bytes))
    }
}

/// Of those that share an extension, the first gives its name to a file with no signature.
static KNOWN: &[Known] = &[
    known("a ZX80 program (.o, .80)", &["o", "80"], "").shaped(is_zx80_program),
    known("a +3 or CPC disk image (.dsk)", &["dsk"], DISK).signed(&[b"MV - CPC"]),
    known("an extended +3 or CPC disk image (.dsk)", &["dsk", "edsk"], DISK).signed(&[b"EXTENDED"]),
    known("a TR-DOS disk image (.trd)", &["trd"], DISK).shaped(is_trdos_disk),
    known("a TR-DOS archive (.scl)", &["scl"], DISK).signed(&[b"SINCLAIR"]),
    known("a TR-DOS file in Hobeta format (.$B, .$C)", &["$b", "$c", "$d", "$#"], DISK).shaped(is_hobeta),
    known("a UDI disk image (.udi)", &["udi"], DISK).signed(&[b"UDI!", b"udi!"]),
    known("an FDI disk image (.fdi)", &["fdi"], DISK)
        .shaped(|bytes| matches!(bytes, [b'F', b'D', b'I', 0 | 1, ..])),
    known("a Teledisk image (.td0)", &["td0"], DISK).shaped(|bytes| bytes.starts_with(b"TD\0")),
    known("a DISCiPLE, +D or SAM disk image (.mgt, .img)", &["mgt", "img"], DISK),
    known("a SAM disk image (.sad)", &["sad"], DISK).signed(&[b"Aley's disk backup"]),
    known("an Opus Discovery disk image (.opd, .opu)", &["opd", "opu"], DISK),
    known("a Didaktik disk image (.d40, .d80)", &["d40", "d80"], DISK),
    known("an IPF disk image (.ipf)", &["ipf"], DISK).signed(&[b"CAPS\0\0\0\x0C"]),
    known("an HFE disk image (.hfe)", &["hfe"], DISK).signed(&[b"HXCPICFE", b"HXCHFEV3"]),
    known("a hard disk image (.hdf)", &["hdf"], DISK).signed(&[b"RS-IDE\x1A"]),
    known("a Microdrive cartridge (.mdr)", &["mdr"], DISK).shaped(is_microdrive_cartridge),
    known("a QL Microdrive cartridge (.mdv)", &["mdv"], ""),
    known("a Spectrum Next program (.nex)", &["nex"], "").signed(&[b"NextV1."]),
    known("a snapshot with levels (.slt)", &["slt"], ": look for a tape of the program").shaped(has_levels),
    known("an SP snapshot (.sp)", &["sp"], SNAPSHOT).shaped(is_sp_snapshot),
    known("an SNP snapshot (.snp)", &["snp"], SNAPSHOT),
    known("an extended SNA snapshot (.snx)", &["snx"], SNAPSHOT).signed(&[b"XSNA"]),
    known("a ZX32 snapshot (.zxs)", &[], SNAPSHOT).shaped(|bytes| is_riff(bytes, b"SNAP")),
    known("a ZEsarUX snapshot (.zsf)", &["zsf"], SNAPSHOT).signed(&[b"ZSF ZEsarUX"]),
    known("a ZX snapshot (.zx)", &["zx"], SNAPSHOT),
    known("an EightyOne snapshot (.z81)", &["z81"], ": save the program as a .p file")
        .shaped(|bytes| bytes.starts_with(b"[CPU]")),
    known("an EightyOne tape (.t81)", &["t81"], TAPE).signed(&[b"EO81"]),
    known("a Jupiter Ace snapshot (.ace)", &["ace"], ""),
    known("an Amstrad CPC snapshot (.sna)", &[], "").signed(&[b"MV - SNA"]),
    known("a Commodore 64 tape (.tap)", &[], "").signed(&[b"C64-TAPE-RAW"]),
    known("a Warajevo tape (.tap)", &[], TAPE)
        .shaped(|bytes| bytes.get(8..12) == Some(&[0xFF; 4]) && bytes[2..4] == [0, 0]),
    known("an SPC tape (.spc)", &["spc"], TAPE),
    known("an STA tape (.sta)", &["sta"], TAPE),
    known("an LTP tape (.ltp)", &["ltp"], TAPE),
    known("AY music (.ay)", &["ay"], "").signed(&[b"ZXAYEMUL"]),
    known("a VOC recording (.voc)", &["voc"], SOUND).signed(&[b"Creative Voice File"]),
    known("a FLAC recording (.flac)", &["flac"], SOUND).signed(&[b"fLaC"]),
    known("an Ogg recording (.ogg)", &["ogg", "oga", "opus"], SOUND).signed(&[b"OggS"]),
    known("an MP3 recording (.mp3)", &["mp3"], SOUND).shaped(|bytes| bytes.starts_with(b"ID3")),
    known("an AIFF recording (.aiff)", &["aif", "aiff"], SOUND)
        .shaped(|bytes| bytes.starts_with(b"FORM") && bytes.get(8..11) == Some(b"AIF")),
    known("a 7-Zip archive (.7z)", &["7z"], ARCHIVE).signed(&[b"7z\xBC\xAF\x27\x1C"]),
    known("a RAR archive (.rar)", &["rar"], ARCHIVE).signed(&[b"Rar!\x1A\x07"]),
    known("a gzip file (.gz)", &["gz"], ARCHIVE).shaped(|bytes| bytes.starts_with(b"\x1F\x8B\x08")),
];

impl Unsupported {
    /// The format, by its signature, or by its extension and contents together. A signature does not
    /// count in a text file, which may start with any word.
    pub fn identify(bytes: &[u8], extension: &str) -> Option<Self> {
        let is_sure = |known: &&Known| {
            known.signatures.iter().any(|signature| bytes.starts_with(signature)) && !is_text(bytes)
                || known.extensions.contains(&extension) && known.fits(bytes)
        };
        KNOWN.iter().find(is_sure).map(Self)
    }

    /// The format that the contents suggest, by the weaker test alone.
    pub fn by_weak_test(bytes: &[u8]) -> Option<Self> {
        KNOWN.iter().find(|known| known.fits(bytes)).map(Self)
    }

    /// The format that a lower-case extension stands for.
    pub fn named(extension: &str) -> Option<Self> {
        KNOWN.iter().find(|known| known.extensions.contains(&extension)).map(Self)
    }

    /// With its article and its extensions.
    pub fn name(&self) -> &'static str {
        self.0.name
    }
}

/// Whether there is none of the lowest control codes, which every binary format uses.
pub fn is_text(bytes: &[u8]) -> bool {
    bytes.iter().all(|&byte| byte >= b'\t')
}

fn word(bytes: &[u8], at: usize) -> Option<usize> {
    Fields::new(bytes.get(at..)?).number(2)
}

fn is_riff(bytes: &[u8], kind: &[u8]) -> bool {
    bytes.starts_with(b"RIFF") && bytes.get(8..12) == Some(kind)
}

/// Memory from 4000h: 40 bytes of system variables, the program, and the variables with their end mark.
fn is_zx80_program(bytes: &[u8]) -> bool {
    let offset = |at| word(bytes, at)?.checked_sub(0x4000);
    offset(8).zip(offset(10)).is_some_and(|(variables, end)| {
        (40..end).contains(&variables) && bytes.get(end - 1) == Some(&0x80) && bytes.len() < end + 256
    })
}

/// The ninth sector has the type of the disk, and TR-DOS's mark.
fn is_trdos_disk(bytes: &[u8]) -> bool {
    bytes.len().is_multiple_of(256) && matches!(bytes.get(0x8E3..0x8E8), Some([0x16..=0x19, _, _, _, 0x10]))
}

/// A directory entry of 15 bytes, and its checksum.
fn is_hobeta(bytes: &[u8]) -> bool {
    let sum: usize = bytes.iter().take(15).map(|&byte| usize::from(byte)).sum();
    word(bytes, 15) == Some((sum * 257 + 105) & 0xFFFF)
}

/// 254 sectors, and perhaps a byte that protects them.
fn is_microdrive_cartridge(bytes: &[u8]) -> bool {
    matches!(bytes.len().checked_sub(254 * 543), Some(0 | 1))
}

/// A `.z80` of version 2 or 3, with a mark after its pages.
fn has_levels(bytes: &[u8]) -> bool {
    word(bytes, 6) == Some(0) && bytes.array_windows().any(|mark| mark == b"\0\0\0SLT")
}

/// The size and the address of its memory follow the mark. Both are 0 if it holds the ROM too.
fn is_sp_snapshot(bytes: &[u8]) -> bool {
    bytes.starts_with(b"SP")
        && matches!((word(bytes, 2), word(bytes, 4)), (Some(0), Some(0)) | (_, Some(0x4000)))
}
