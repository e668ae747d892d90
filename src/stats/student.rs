//! Student's t distribution, which widens an interval for the doubt in a small sample's own spread.

use super::sample::Z;

/// The 97.5% points for 1 to 4 degrees of freedom, where the series below is too rough.
const SMALLEST: [f64; 4] = [12.706_205, 4.302_653, 3.182_446, 2.776_445];
/// Above this many degrees of freedom, t is within 0.13% of the normal quantile.
const AS_GOOD_AS_NORMAL: f64 = 999.0;

/// The half-width of a 95% interval in standard errors. It is infinite with no degree of freedom.
pub fn quantile(freedom: f64) -> f64 {
    if freedom < 1.0 {
        return f64::INFINITY;
    }
    if let Some(&point) = SMALLEST.get(freedom as usize - 1) {
        return point;
    }
    if freedom >= AS_GOOD_AS_NORMAL {
        return Z;
    }
    // The Cornish-Fisher series in 1 / freedom, with its coefficients worked out at Z.
    let coefficients = [2.372_271, 2.822_499, 2.555_850, 1.589_534];
    Z + coefficients.iter().rev().fold(0.0, |rest, coefficient| (coefficient + rest) / freedom)
}

#[cfg(test)]
mod tests {
    #[test]
    fn quantiles_are_those_of_printed_tables() {
        for (freedom, printed) in
            [(1.0, 12.706), (4.0, 2.776), (5.0, 2.571), (10.0, 2.228), (30.0, 2.042), (1e6, 1.960)]
        {
            assert!((super::quantile(freedom) - printed).abs() < 1e-3, "{freedom}");
        }
    }
}
