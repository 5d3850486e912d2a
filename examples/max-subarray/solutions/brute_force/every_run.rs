//! Sums every run: each start, extended one number at a time.
//!
//! Cost: O(n²) time.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<i64> = text.split_whitespace().skip(1).map(|n| n.parse().unwrap()).collect();

    let mut best = i64::MIN;
    for start in 0..numbers.len() {
        let mut sum = 0;
        for number in &numbers[start..] {
            sum += number;
            best = best.max(sum);
        }
    }
    println!("{best}");
}
