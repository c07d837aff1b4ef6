"""Day before month, as the club's members write dates."""

DATE_FORMAT = "j F Y"
SHORT_DATE_FORMAT = "d.m.Y"
