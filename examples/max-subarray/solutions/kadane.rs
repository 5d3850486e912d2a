//! Kadane's algorithm: the best run that ends here extends the one before it, or starts afresh.
//!
//! Cost: O(n) time.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<i64> = text.split_whitespace().skip(1).map(|n| n.parse().unwrap()).collect();

    let mut best = i64::MIN;
    let mut ending_here = 0;
    for number in numbers {
        ending_here = number.max(ending_here + number);
        best = best.max(ending_here);
    }
    println!("{best}");
}
