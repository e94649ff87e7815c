use super::Natural;

/// C(n, r): the ways to take `r` things from `n`, in any order.
pub fn choose(n: u64, r: u64) -> Natural {
    if r > n {
        return Natural::ZERO;
    }
    (0..r.min(n - r)).fold(Natural::ONE, |ways, taken| ways * (n - taken) / (taken + 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_poker_hands_and_keno_draws() {
        assert_eq!(choose(52, 5).to_string(), "2598960");
        assert_eq!(choose(80, 20).to_string(), "3535316142212174320");
        assert_eq!(choose(3, 4), Natural::ZERO);
    }
}
