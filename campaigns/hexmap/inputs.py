from typing import Annotated

from campaigns.hexmap.rules.maps import MOST_HEXES
from clubs.api.fields import Count

HexNumber = Annotated[int, Count(0, MOST_HEXES - 1), "Its number, counted along each row from 0."]
