//! The five bytes behind a number: made from its digits with the ROM's own arithmetic, and printed again.

use super::Dialect;
use super::text::{integer, skip};

/// Whose arithmetic turns digits into a fraction. They differ in the last bit or two.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rounding {
    /// The TS2068 and TS1500.
    Timex,
    /// The Spectrum and TS1000, whose division drops a bit.
    Sinclair,
    /// Tools such as zmakebas.
    Nearest,
}

impl Rounding {
    pub const ALL: [Self; 3] = [Self::Timex, Self::Sinclair, Self::Nearest];

    pub fn of(dialect: Dialect) -> Self {
        if matches!(dialect, Dialect::Ts2068 | Dialect::Ts1500) { Self::Timex } else { Self::Sinclair }
    }

    pub fn name(self) -> &'static str {
        ["timex", "sinclair", "nearest"][self as usize]
    }
}

/// `mantissa` x 2^(`exponent` - 32), with the mantissa's top bit set unless it is zero.
#[derive(Clone, Copy)]
struct Real {
    mantissa: u64,
    exponent: i32,
    /// Only sums and products of whole numbers keep the short form that the TS2068 has for 0 to 65535.
    whole: bool,
}

impl Real {
    fn from_whole(value: u32) -> Self {
        Self::rounded(value.into(), 32, true)
    }

    fn rounded(wide: u64, exponent: i32, whole: bool) -> Self {
        if wide == 0 {
            return Self { mantissa: 0, exponent: -128, whole: true };
        }
        let shift = wide.leading_zeros();
        let mantissa = ((wide << shift >> 31) + 1) >> 1;
        let carry = (mantissa >> 32) as i32;
        // The clamp is far outside what can be stored, and keeps endless digits from overflowing.
        let exponent = (exponent + 32 - shift as i32 + carry).clamp(-9999, 9999);
        Self { mantissa: mantissa >> carry, exponent, whole }
    }

    fn plus(self, other: Self) -> Self {
        let (large, small) = if self.exponent >= other.exponent { (self, other) } else { (other, self) };
        let aligned = ((small.mantissa << 1 >> (large.exponent - small.exponent).min(63)) + 1) >> 1;
        Self::rounded(large.mantissa + aligned, large.exponent, self.whole && other.whole)
    }

    fn times(self, other: Self) -> Self {
        Self::rounded(self.mantissa * other.mantissa, self.exponent + other.exponent - 32, self.whole && other.whole)
    }

    fn over(self, other: Self, rounding: Rounding) -> Self {
        let smaller = self.mantissa < other.mantissa;
        let dividend = self.mantissa << (31 + u32::from(smaller));
        let round_up = dividend % other.mantissa * 2 >= other.mantissa && !(smaller && rounding == Rounding::Sinclair);
        let exponent = self.exponent - other.exponent + i32::from(!smaller);
        Self::rounded(dividend / other.mantissa + u64::from(round_up), exponent, false)
    }

    fn bytes(self, dialect: Dialect) -> Option<[u8; 5]> {
        if self.exponent < -127 {
            return Some([0; 5]);
        }
        if self.whole && self.exponent <= 16 && !dialect.is_zx81() {
            return Some(short_form((self.mantissa >> (32 - self.exponent)) as u16));
        }
        let [a, b, c, d] = (self.mantissa as u32).to_be_bytes();
        Some([u8::try_from(self.exponent + 128).ok()?, a & 0x7F, b, c, d])
    }
}

fn short_form(value: u16) -> [u8; 5] {
    let [low, high] = value.to_le_bytes();
    [0, 0, low, high, 0]
}

/// A number as it is written.
pub struct Literal {
    /// The index just past it.
    pub end: usize,
    /// None if it is too big for the machine.
    pub value: Option<[u8; 5]>,
}

/// Reads the digits that follow BIN; there may be none.
pub fn binary(text: &[char], at: usize) -> Literal {
    let (value, end) = integer(text, at, 2).unwrap_or((0, at));
    Literal { end, value: u16::try_from(value).ok().map(short_form) }
}

/// Reads a decimal number, if one starts at `at`.
pub fn decimal(text: &[char], at: usize, dialect: Dialect, rounding: Rounding) -> Option<Literal> {
    let point = skip(text, at, char::is_ascii_digit);
    let mut end = if text.get(point) == Some(&'.') { skip(text, point + 1, char::is_ascii_digit) } else { point };
    let (whole, fraction) = (&text[at..point], text.get(point + 1..end).unwrap_or(&[]));
    if whole.is_empty() && fraction.is_empty() {
        return None;
    }
    let mut power = 0;
    if matches!(text.get(end), Some('e' | 'E')) {
        let sign = text.get(end + 1).filter(|sign| matches!(sign, '+' | '-'));
        if let Some((size, past)) = integer(text, end + 1 + usize::from(sign.is_some()), 10) {
            power = size.min(255) as i32 * if sign == Some(&'-') { -1 } else { 1 };
            end = past;
        }
    }
    let real = match rounding {
        Rounding::Nearest => nearest(whole, fraction, power),
        _ => scaled(digit_by_digit(whole, fraction, rounding), power, dialect, rounding),
    };
    Some(Literal { end, value: real.bytes(dialect) })
}

fn digit_by_digit(whole: &[char], fraction: &[char], rounding: Rounding) -> Real {
    let digit = |&digit: &char| Real::from_whole(digit as u32 & 15);
    let ten = Real::from_whole(10);
    let mut value = whole.iter().fold(Real::from_whole(0), |value, next| value.times(ten).plus(digit(next)));
    let mut place = Real::from_whole(1);
    for next in fraction {
        place = place.over(ten, rounding);
        value = value.plus(digit(next).times(place));
    }
    value
}

/// The TS2068 scales by repeated squares of ten, and the TS1000 by ten million and then by ten.
fn scaled(mut value: Real, power: i32, dialect: Dialect, rounding: Rounding) -> Real {
    let mut apply = |factor| value = if power < 0 { value.over(factor, rounding) } else { value.times(factor) };
    let size = power.unsigned_abs();
    let mut factor = Real::from_whole(10);
    if dialect.is_zx81() {
        (0..size / 7).for_each(|_| apply(Real::from_whole(10_000_000)));
        (0..size % 7).for_each(|_| apply(factor));
    } else {
        for bit in 0..u32::BITS - size.leading_zeros() {
            if size >> bit & 1 == 1 {
                apply(factor);
            }
            factor = factor.times(factor);
        }
    }
    value
}

fn nearest(whole: &[char], fraction: &[char], power: i32) -> Real {
    let digits = whole.iter().chain(fraction).fold(0.0, |value, &digit| value * 10.0 + f64::from(digit as u8 & 15));
    let power = power - fraction.len().min(400) as i32;
    let scale = (0..power.abs()).fold(1.0, |scale, _| scale * 10.0);
    let value: f64 = if power < 0 { digits / scale } else { digits * scale };
    let bits = value.to_bits();
    let mantissa = if value == 0.0 { 0 } else { bits & ((1 << 52) - 1) | 1 << 52 };
    Real::rounded(mantissa, (bits >> 52) as i32 - 1043, value == f64::from(value as u16))
}

/// The value of five bytes in either form.
pub fn value(bytes: &[u8], dialect: Dialect) -> f64 {
    match *bytes {
        [0, sign, low, high, _] if !dialect.is_zx81() => {
            f64::from(u16::from_le_bytes([low, high])) - if sign == 0 { 0.0 } else { 65536.0 }
        }
        [exponent @ 1..=255, a, b, c, d] => {
            let fraction = u64::from(u32::from_be_bytes([a & 0x7F, b, c, d])) << 21;
            f64::from_bits(u64::from(a >> 7) << 63 | (u64::from(exponent) + 894) << 52 | fraction)
        }
        _ => 0.0,
    }
}

/// Eight significant digits, laid out as the TS2068's PRINT does. Like the ROM it rounds a half up, where `format!`
/// rounds it to even.
pub fn format(value: f64) -> String {
    if value == 0.0 {
        return "0".to_owned();
    }
    let (mut scaled, mut power) = (value.abs(), 7i32);
    while scaled < 9_999_999.95 {
        (scaled, power) = (scaled * 10.0, power - 1);
    }
    while scaled >= 99_999_999.5 {
        (scaled, power) = (scaled / 10.0, power + 1);
    }
    let plain = (-5..8).contains(&power);
    let mut text = ((scaled + 0.5) as u32).to_string();
    match power {
        0.. if plain => text.insert(power as usize + 1, '.'),
        -1 => text.insert_str(0, "0."),
        _ if plain => text.insert_str(0, &".0000"[..-power as usize]),
        _ => text.insert(1, '.'),
    }
    let (sign, digits) = (if value < 0.0 { "-" } else { "" }, text.trim_end_matches('0').trim_end_matches('.'));
    if plain { format!("{sign}{digits}") } else { format!("{sign}{digits}E{power:+}") }
}
