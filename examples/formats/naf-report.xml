<?xml version="1.0" encoding="UTF-8"?>
<nafReport xmlns:blo="http://www.bloodbowl.net">
  <organiser>Mudlark</organiser>
  <coaches>
    <coach><name>Thistle</name><number>501</number><team>Wood Elves</team></coach>
    <coach><name>Frostbeard</name><number>502</number><team>Norse</team></coach>
    <coach><name>Écureuil</name><number>504</number><team>Orc</team></coach>
  </coaches>
  <game>
    <timeStamp>2020-02-15 10:00</timeStamp>
    <playerRecord><name>Thistle</name><number>501</number><touchDowns>2</touchDowns></playerRecord>
    <playerRecord><name>Frostbeard</name><number>502</number><touchDowns>1</touchDowns></playerRecord>
  </game>
  <game>
    <timeStamp>2020-02-15 13:00</timeStamp>
    <playerRecord><name>Frostbeard</name><number>502</number><touchDowns>0</touchDowns></playerRecord>
    <playerRecord><name>Écureuil</name><number>504</number><touchDowns>0</touchDowns></playerRecord>
  </game>
  <game>
    <timeStamp>2020-02-15 16:00</timeStamp>
    <playerRecord><name>Écureuil</name><number>504</number><touchDowns>1</touchDowns></playerRecord>
    <playerRecord><name>Thistle</name><number>501</number><touchDowns>3</touchDowns></playerRecord>
  </game>
</nafReport>
