//! The driver of Rust functions: a fork for each case, and JSON in and out. It is compiled as a
//! module of the user's file. The protocol is in runner/protocol.rs.

use std::cell::Cell;
use std::convert::TryInto;
use std::ffi::{c_int, c_long};
use std::fs::File;
use std::hint::black_box;
use std::io::{Read, Write};
use std::os::fd::FromRawFd;
use std::time::{Duration, Instant};

#[repr(C)]
#[derive(Default)]
struct Usage {
    /// User and system time, each as seconds and microseconds.
    times: [[c_long; 2]; 2],
    peak: c_long,
    rest: [c_long; 13],
}

unsafe extern "C" {
    fn fork() -> c_int;
    fn wait4(pid: c_int, status: *mut c_int, options: c_int, usage: *mut Usage) -> c_int;
    fn _exit(status: c_int) -> !;
}

pub fn serve<Parameters>(entry: impl Entry<Parameters>) {
    // SAFETY: the judge opened these descriptors for the driver alone.
    let [mut requests, mut replies, mut answer] =
        [3, 4, 5].map(|fd| unsafe { File::from_raw_fd(fd) });
    // One buffer for all replies: whatever this loop leaves on the heap, every case pays for.
    let mut line = Vec::with_capacity(256);
    let mut reply = |words: std::fmt::Arguments| {
        line.clear();
        writeln!(line, "{words}").and_then(|()| replies.write_all(&line)).unwrap();
    };
    let mut request = [0; 64];
    reply(format_args!("ready"));
    while requests.read(&mut request).unwrap_or(0) > 0 {
        // SAFETY: there is only one thread.
        let child = unsafe { fork() };
        if child == 0 {
            let mut text = String::new();
            std::io::stdin().read_to_string(&mut text).unwrap();
            let mut json = Json { rest: &text, argument: 0, warm: request[0] == b'w' };
            // Before the arguments are read, or it would push them out of the CPU's cache.
            if json.warm {
                take_page_faults(text.len());
            }
            match entry.call_with(&mut json) {
                Ok((time, result)) => {
                    answer.write_all((result + "\n").as_bytes()).unwrap();
                    reply(format_args!("called {}", time.as_nanos()));
                }
                Err(problem) => reply(format_args!("unfit {problem}")),
            }
            let _ = std::io::stdout().flush();
            // SAFETY: all is flushed, and nothing else needs to run.
            unsafe { _exit(0) }
        }
        let (mut status, mut usage) = (0, Usage::default());
        // SAFETY: `Usage` has the layout of `struct rusage`, and both pointers are to live locals.
        if child < 0 || unsafe { wait4(child, &mut status, 0, &mut usage) } < 0 {
            return reply(format_args!("error cannot fork: {}", std::io::Error::last_os_error()));
        }
        let micros: c_long = usage.times.iter().map(|time| time[0] * 1_000_000 + time[1]).sum();
        reply(format_args!("done {status} {micros} {}", usage.peak));
    }
}

/// The nanoseconds that this thread has waited for a core, where the system tells.
fn time_queued() -> Option<u64> {
    std::fs::read_to_string("/proc/thread-self/schedstat").ok()?.split(' ').nth(1)?.parse().ok()
}

/// A wait longer than the call fell outside it.
fn without_waits(time: std::time::Duration, queued: Option<u64>) -> std::time::Duration {
    let waited = queued.and_then(|before| time_queued()?.checked_sub(before)).unwrap_or(0);
    time.checked_sub(std::time::Duration::from_nanos(waited)).unwrap_or(time)
}

/// A fresh fork faults on every page that it first touches, which can cost more than a short call.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn take_page_faults(input_size: usize) {
    unsafe extern "C" {
        fn mallopt(option: c_int, value: c_int) -> c_int;
        fn madvise(address: usize, length: usize, advice: c_int) -> c_int;
    }
    const MOST: usize = 16 << 20;
    let (trim_threshold, mmap_threshold, populate_read, populate_write) = (-1, -3, 22, 23);
    // SAFETY: these only tune the allocator.
    unsafe {
        (mallopt(mmap_threshold, 2 * MOST as c_int), mallopt(trim_threshold, 4 * MOST as c_int))
    };
    black_box(Vec::<u8>::with_capacity(MOST.min((256 << 10) + 64 * input_size)));
    for line in std::fs::read_to_string("/proc/self/maps").unwrap_or_default().lines() {
        let fields: Vec<_> = line.splitn(4, ['-', ' ']).collect();
        let [from, to] = [0, 1].map(|index| usize::from_str_radix(fields[index], 16).unwrap());
        let advice = if fields[2].contains('w') { populate_write } else { populate_read };
        // SAFETY: populating pages does not change what they hold.
        unsafe { madvise(from, (to - from).min(2 * MOST), advice) };
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
fn take_page_faults(_: usize) {}

/// What is left of the compact JSON array of arguments.
pub struct Json<'a> {
    rest: &'a str,
    argument: usize,
    warm: bool,
}

type Fit<T> = Result<T, String>;

impl Json<'_> {
    fn eat(&mut self, letter: char) -> bool {
        self.rest.strip_prefix(letter).map(|rest| self.rest = rest).is_some()
    }

    fn has_item(&mut self) -> bool {
        self.eat(',');
        !self.eat(']')
    }

    fn token(&self) -> &str {
        self.rest.split([',', ']']).next().unwrap_or("")
    }

    fn mismatch(&self, wanted: &str) -> String {
        format!(
            "takes {wanted} in argument {}, but the case has {:.40}",
            self.argument,
            self.token()
        )
    }

    fn expect_argument(&mut self, expected: bool, count: usize) -> Fit<()> {
        self.argument += 1;
        if self.has_item() == expected {
            return Ok(());
        }
        let (plural, other) =
            (if count == 1 { "" } else { "s" }, if expected { "fewer" } else { "more" });
        Err(format!("takes {count} argument{plural}, but the case has {other}"))
    }
}

pub trait Parameter: Sized {
    fn read(json: &mut Json) -> Fit<Self>;
}

pub trait Answer {
    fn write(&self, out: &mut String);
}

macro_rules! scalars {
    ($($type:ty)*) => {$(
        impl Parameter for $type {
            fn read(json: &mut Json) -> Fit<Self> {
                let value = json.token().parse().map_err(|_| json.mismatch(stringify!($type)))?;
                json.rest = &json.rest[json.token().len()..];
                Ok(value)
            }
        }

        impl Answer for $type {
            fn write(&self, out: &mut String) {
                *out += &format!("{self:?}").replace("inf", "Infinity");
            }
        }
    )*};
}
scalars!(bool i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize f32 f64);

impl Parameter for String {
    /// The judge uses `\u` only for control characters.
    fn read(json: &mut Json) -> Fit<Self> {
        if !json.eat('"') {
            return Err(json.mismatch("a string"));
        }
        let mut text = String::new();
        loop {
            let (plain, rest) = json.rest.split_at(json.rest.find(['"', '\\']).unwrap());
            text += plain;
            let (letter, length) = match rest.as_bytes()[..2] {
                [b'"', _] => {
                    json.rest = &rest[1..];
                    return Ok(text);
                }
                [_, b'u'] => (u8::from_str_radix(&rest[2..6], 16).unwrap(), 6),
                _ => (
                    "bfnrt"
                        .find(&rest[1..2])
                        .map_or(rest.as_bytes()[1], |at| b"\x08\x0c\n\r\t"[at]),
                    2,
                ),
            };
            text.push(letter.into());
            json.rest = &rest[length..];
        }
    }
}

impl Parameter for char {
    fn read(json: &mut Json) -> Fit<Self> {
        String::read(json)?
            .parse()
            .map_err(|_| "takes a char, but the case has a string of another length".into())
    }
}

impl<T: Parameter> Parameter for Vec<T> {
    fn read(json: &mut Json) -> Fit<Self> {
        if !json.eat('[') {
            return Err(json.mismatch("a list"));
        }
        std::iter::from_fn(|| json.has_item().then(|| T::read(json))).collect()
    }
}

impl<T: Parameter, const N: usize> Parameter for [T; N] {
    fn read(json: &mut Json) -> Fit<Self> {
        Vec::read(json)?
            .try_into()
            .map_err(|_| format!("takes {N} items, but the case has another number"))
    }
}

impl Parameter for &str {
    fn read(json: &mut Json) -> Fit<Self> {
        Ok(String::read(json)?.leak())
    }
}

impl<T: Parameter> Parameter for &[T] {
    fn read(json: &mut Json) -> Fit<Self> {
        Ok(Vec::read(json)?.leak())
    }
}

impl<T: Parameter> Parameter for &T {
    fn read(json: &mut Json) -> Fit<Self> {
        Ok(Box::leak(Box::new(T::read(json)?)))
    }
}

thread_local! {
    /// A function that returns nothing answers by changing its first `&mut` argument.
    static CHANGED: Cell<Option<*const dyn Answer>> = const { Cell::new(None) };
}

impl<T: Parameter + Answer + 'static> Parameter for &mut T {
    fn read(json: &mut Json) -> Fit<Self> {
        let value = Box::into_raw(Box::new(T::read(json)?));
        CHANGED.set(CHANGED.get().or(Some(value)));
        // SAFETY: the box is leaked, and the other pointer is used only after the call.
        Ok(unsafe { &mut *value })
    }
}

impl<T: Parameter + Answer + 'static> Parameter for &mut [T] {
    fn read(json: &mut Json) -> Fit<Self> {
        Ok(<&mut Vec<T>>::read(json)?)
    }
}

impl Answer for () {
    fn write(&self, out: &mut String) {
        match CHANGED.take() {
            // SAFETY: the value is leaked, and the call that borrowed it has returned.
            Some(value) => unsafe { &*value }.write(out),
            None => *out += "null",
        }
    }
}

impl Answer for str {
    fn write(&self, out: &mut String) {
        out.push('"');
        for letter in self.chars() {
            match letter {
                '"' | '\\' => out.extend(['\\', letter]),
                '\0'..='\x1f' => *out += &format!("\\u{:04x}", letter as u32),
                _ => out.push(letter),
            }
        }
        out.push('"');
    }
}

impl Answer for String {
    fn write(&self, out: &mut String) {
        self.as_str().write(out);
    }
}

impl Answer for char {
    fn write(&self, out: &mut String) {
        self.to_string().write(out);
    }
}

impl<T: Answer + ?Sized> Answer for &T {
    fn write(&self, out: &mut String) {
        T::write(self, out);
    }
}

impl<T: Answer> Answer for [T] {
    fn write(&self, out: &mut String) {
        out.push('[');
        for (index, item) in self.iter().enumerate() {
            *out += if index == 0 { "" } else { "," };
            item.write(out);
        }
        out.push(']');
    }
}

impl<T: Answer> Answer for Vec<T> {
    fn write(&self, out: &mut String) {
        self[..].write(out);
    }
}

impl<T: Answer, const N: usize> Answer for [T; N] {
    fn write(&self, out: &mut String) {
        self[..].write(out);
    }
}

pub trait Entry<Parameters> {
    fn call_with(&self, json: &mut Json) -> Fit<(Duration, String)>;
}

macro_rules! entries {
    () => {};
    ($first:ident $($rest:ident)*) => {
        entries!(@one $first $($rest)*);
        entries!($($rest)*);
    };
    (@one $($name:ident)*) => {
        impl<Function: Fn($($name),*) -> R, R: Answer, $($name: Parameter),*> Entry<($($name,)*)> for Function {
            #[allow(non_snake_case)]
            fn call_with(&self, json: &mut Json) -> Fit<(Duration, String)> {
                let count = [$(stringify!($name)),*].len();
                json.eat('[');
                $(
                    json.expect_argument(true, count)?;
                    let $name = $name::read(json)?;
                )*
                json.expect_argument(false, count)?;
                let queued = json.warm.then(time_queued).flatten();
                // The first reading maps the clock's page.
                black_box(Instant::now());
                let started = Instant::now();
                let result = black_box(self($(black_box($name)),*));
                let (time, mut out) = (without_waits(started.elapsed(), queued), String::new());
                result.write(&mut out);
                Ok((time, out))
            }
        }
    };
}
entries!(A B C D E F G H I J);
