//! The order of a data set's plays, as text.

/// The ledger is written as each play's place in `records`, in base 32, most significant digit
/// first. The last digit of a place comes from `FINAL` and any others from `LEADING`.
const FINAL: &[u8; 32] = b"0123456789abcdefghijklmnopqrstuv";
const LEADING: &[u8; 32] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZwxyz-_";

pub fn write(order: &[u32]) -> String {
    let mut ledger = String::with_capacity(order.len());
    for &place in order {
        for digit in (1..=place.max(1).ilog(32)).rev() {
            ledger.push(LEADING[(place >> (5 * digit)) as usize % 32].into());
        }
        ledger.push(FINAL[place as usize % 32].into());
    }
    ledger
}

pub fn read(ledger: &str) -> Option<Vec<u32>> {
    let mut digits = [None; 256];
    for (digit, (&last, &leading)) in (0u32..).zip(FINAL.iter().zip(LEADING)) {
        digits[usize::from(last)] = Some((digit, true));
        digits[usize::from(leading)] = Some((digit, false));
    }
    let mut order = Vec::with_capacity(ledger.len());
    let mut place = 0u32;
    for symbol in ledger.bytes() {
        let (digit, is_last) = digits[usize::from(symbol)]?;
        place = place.checked_mul(32)? + digit;
        if is_last {
            order.push(std::mem::take(&mut place));
        }
    }
    (place == 0).then_some(order)
}
