import pytest
from django.core.exceptions import ImproperlyConfigured

from vtt.hosting import configuration


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        (" HTTPS://Games.Example.org/ ", "https://games.example.org"),
        ("https://example.org:443", "https://example.org"),
        ("http://example.org:8000", "http://example.org:8000"),
        ("http://[::1]:8000/", "http://[::1]:8000"),
        ("https://würfel.example", "https://xn--wrfel-kva.example"),
    ],
)
def test_the_public_url_is_spelt_as_a_browser_would(monkeypatch, typed, origin):
    monkeypatch.setenv("PADDOCK_PUBLIC_URL", typed)

    assert configuration.public_url() == origin


@pytest.mark.parametrize(
    "typed", ["example.org", "ftp://example.org", "https://", "https://a b", "https://a:x", "https://a/?table"]
)
def test_a_bad_public_url_is_refused(monkeypatch, typed):
    monkeypatch.setenv("PADDOCK_PUBLIC_URL", typed)

    with pytest.raises(ImproperlyConfigured, match="must look like"):
        configuration.public_url()


def test_the_public_urls_path_is_plain(monkeypatch):
    monkeypatch.setenv("PADDOCK_PUBLIC_URL", "https://example.org/games/table/")
    assert (configuration.public_url(), configuration.base_path()) == ("https://example.org", "/games/table")

    monkeypatch.setenv("PADDOCK_PUBLIC_URL", "https://example.org/<table>")
    with pytest.raises(ImproperlyConfigured, match="only letters"):
        configuration.base_path()


@pytest.mark.parametrize("typed", ["nonsense", "mysql://a@b/c", "postgres://a@b", "postgres://a@b:x/c", "sqlite://"])
def test_a_bad_database_url_is_refused(monkeypatch, tmp_path, typed):
    monkeypatch.setenv("DATABASE_URL", typed)

    with pytest.raises(ImproperlyConfigured, match="DATABASE_URL"):
        configuration.database(tmp_path)


@pytest.mark.parametrize(
    ("name", "typed", "read"),
    [
        ("REDIS_URL", "localhost:6379", configuration.redis_url),
        ("REDIS_URL", "redis://localhost:port", configuration.redis_url),
        ("PADDOCK_RATE_LIMIT", "-1", configuration.rate_limit),
        ("PADDOCK_SECRET_KEY", "changeme", configuration.secret_key),
        ("PADDOCK_TRUSTED_PROXIES", "caddy", lambda: configuration.trusted_proxies("")),
    ],
)
def test_a_bad_setting_is_refused_by_name(monkeypatch, name, typed, read):
    monkeypatch.setenv(name, typed)

    with pytest.raises(ImproperlyConfigured, match=name):
        read()


def test_a_secret_key_may_start_with_a_dollar_sign(monkeypatch):
    monkeypatch.setenv("PADDOCK_SECRET_KEY", "$" + "k" * 49)

    assert configuration.secret_key() == "$" + "k" * 49


def test_no_proxy_is_trusted_without_a_public_url():
    assert configuration.trusted_proxies("") == []
