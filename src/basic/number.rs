//! Five-byte numbers: an exponent with a bias of 128, then a 32-bit mantissa from 0.5 up to 1,
//! high byte first, whose top bit is replaced by the sign.

use super::Language;
use super::tables::Tables;

const BIAS: i32 = 128;
const TOP_BIT: u32 = 1 << 31;

/// How a number's digits become its five bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Rounding {
    /// As the machine's editor does it, a digit at a time, which can be a little out.
    #[default]
    Editor,
    /// To the nearest, as most tools do it.
    Exact,
}

pub fn to_f64(bytes: [u8; 5], language: Language) -> f64 {
    match language {
        Language::Zx81 => float_value(bytes),
    }
}

fn float_value([exponent, mantissa @ ..]: [u8; 5]) -> f64 {
    if exponent == 0 {
        return 0.0;
    }
    let mantissa = u32::from_be_bytes(mantissa);
    let size = f64::from(mantissa | TOP_BIT) * 2f64.powi(i32::from(exponent) - BIAS - 32);
    if mantissa & TOP_BIT == 0 { size } else { -size }
}

/// The nearest five-byte number, unless the value is too big.
pub(super) fn from_f64(value: f64) -> Option<[u8; 5]> {
    // Rounding the bits to 32 places carries into the exponent by itself.
    let bits = value.abs().to_bits() + (1 << 20);
    let exponent = (bits >> 52) as i32 - 1022 + BIAS;
    if exponent < 1 {
        return Some([0; 5]);
    }
    let sign = if value < 0.0 { TOP_BIT } else { 0 };
    let [a, b, c, d] = ((bits >> 21) as u32 & !TOP_BIT | sign).to_be_bytes();
    Some([u8::try_from(exponent).ok()?, a, b, c, d])
}

/// The five bytes for a literal such as `1.5E-3`, unless it is too big.
pub(super) fn from_digits(digits: &str, rounding: Rounding, tables: &Tables) -> Option<[u8; 5]> {
    match rounding {
        Rounding::Editor => (tables.read_literal)(digits),
        // The zero is for a lone point, which BASIC accepts.
        Rounding::Exact => from_f64(format!("0{digits}").parse().ok()?),
    }
}

/// Whether the bytes are the usual form of their value; a zero can have others.
pub(super) fn is_well_formed(bytes: [u8; 5]) -> bool {
    from_f64(float_value(bytes)) == Some(bytes)
}

/// The shortest decimal that `from_f64` turns back into these bytes.
pub(super) fn to_digits(bytes: [u8; 5]) -> String {
    let value = float_value(bytes);
    let shortest = (0..12)
        .filter_map(|places| format!("{value:.places$E}").parse().ok())
        .find(|&rounded| from_f64(rounded) == Some(bytes))
        .unwrap_or(value);
    if shortest == 0.0 || (1e-5..1e13).contains(&shortest.abs()) {
        shortest.to_string()
    } else {
        format!("{shortest:E}")
    }
}
