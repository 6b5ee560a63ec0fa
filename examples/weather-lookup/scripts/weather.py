"""Print the current weather for a city."""

import argparse
import json
import os
import sys
import urllib.parse
import urllib.request

API = "https://api.weather.example/v1/current"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("city")
    city = parser.parse_args().city
    key = os.environ.get("WEATHER_API_KEY")
    if not key:
        sys.exit("Set WEATHER_API_KEY first.")
    query = urllib.parse.urlencode({"city": city})
    request = urllib.request.Request(f"{API}?{query}", headers={"Authorization": f"Bearer {key}"})
    with urllib.request.urlopen(request, timeout=10) as response:
        weather = json.load(response)
    print(f"{city}: {weather.get('summary', 'no report')}, {weather.get('temperature', '?')} °C")


if __name__ == "__main__":
    main()
