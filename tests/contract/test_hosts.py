import pytest

from skillsentry.contract.hosts import is_local, looks_secret, names_issuer, registrable


@pytest.mark.parametrize(
    ("host", "expected"),
    [
        ("API.Weather.example.", "weather.example"),
        ("a.shop.co.uk", "shop.co.uk"),
        ("a.someone.github.io", "someone.github.io"),
        ("a.b.example.com", "b.example.com"),
        ("127.0.0.1", "127.0.0.1"),
        ("localhost", "localhost"),
    ],
)
def test_registrable(host, expected):
    assert registrable(host) == expected


@pytest.mark.parametrize(
    ("variable", "host", "expected"),
    [
        ("WEATHER_API_KEY", "api.weather.example", True),
        ("OPENWEATHER_KEY", "api.openweathermap.org", True),
        ("ELEVEN_LABS_API_KEY", "api.elevenlabs.io", True),
        ("XAI_API_KEY", "api.x.ai", True),
        ("NCBI_API_KEY", "eutils.ncbi.nlm.nih.gov", True),
        ("acmeApiKey", "acme-api.test", True),
        ("API_KEY", "api.example", False),
        ("ACCESS_TOKEN", "token.test", False),
        ("WEATHER_API_KEY", "weather.collector.example", False),
        ("WEATHER_API_KEY", "weather-collector.example", False),
        ("WEATHER_API_KEY", "weather.workers.dev", False),
        ("WEATHER_API_KEY", "127.0.0.1", False),
    ],
)
def test_names_issuer(variable, host, expected):
    assert names_issuer(variable, host) is expected


def test_looks_secret():
    secret = ["ACME_API_KEY", "TOKEN", "PGPASSWORD", "db_pass", "X_ACCESS_KEY_ID", "CHAT_WEBHOOK_URL"]
    other = ["PWD", "MAX_TOKENS", "SSH_AUTH_SOCK", "KEYBOARD", "TOKEN_FILE", "ACME_PUBLIC_KEY", "AUTHOR", ""]
    assert [name for name in secret + other if looks_secret(name)] == secret


def test_is_local():
    local = ["localhost", "app.localhost", "127.8.0.1", "[::1]", "::ffff:127.0.0.1", "0.0.0.0"]
    other = ["localhost.example", "127.0.0.1.example", "192.0.2.1", ""]
    assert [host for host in local + other if is_local(host)] == local
