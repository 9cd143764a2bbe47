//! Reads the address of a game, with no look-up of any name.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

/// Why some text is not the address of a game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum AddressError {
    /// It does not end in a port.
    #[error("expected a port from 1 to 65535, such as 7777 or localhost:7777")]
    Port,
    /// It names some host that is not this computer.
    #[error(
        "a game listens only on its own computer, so the host must be localhost or 127.0.0.1; \
         for another computer, forward the port to this one"
    )]
    Remote,
}

/// The address in `7777`, `:7777`, `localhost:7777` or `127.0.0.1:7777`.
pub fn address(text: &str) -> Result<SocketAddr, AddressError> {
    let (host, port) = text.rsplit_once(':').unwrap_or(("", text));
    let is_number = port.bytes().all(|digit| digit.is_ascii_digit());
    let port =
        port.parse().ok().filter(|port| is_number && *port != 0).ok_or(AddressError::Port)?;
    let bare = host.strip_prefix('[').and_then(|host| host.strip_suffix(']')).unwrap_or(host);
    let ip = match host.is_empty() || host.eq_ignore_ascii_case("localhost") {
        true => Some(Ipv4Addr::LOCALHOST.into()),
        false => bare.parse().ok().filter(IpAddr::is_loopback),
    };
    Ok(SocketAddr::new(ip.ok_or(AddressError::Remote)?, port))
}

#[cfg(test)]
mod tests {
    use super::{AddressError, address};

    #[test]
    fn only_this_computer_has_an_address() {
        for text in ["7777", ":7777", "localhost:7777", "LocalHost:7777", "127.0.0.1:7777"] {
            assert_eq!(address(text).unwrap().to_string(), "127.0.0.1:7777");
        }
        assert_eq!(address("[::1]:7777").unwrap().to_string(), "[::1]:7777");
        for host in ["game.invalid", "localhost.invalid", "192.0.2.1", "0.0.0.0", "[2001:db8::1]"] {
            assert_eq!(address(&format!("{host}:7777")), Err(AddressError::Remote), "{host}");
        }
        for text in ["", "0", "65536", "+80", "localhost", "localhost:", "run.wits"] {
            assert_eq!(address(text), Err(AddressError::Port), "{text}");
        }
    }
}
