<?xml version="1.0" encoding="UTF-8"?>
<xml><records>
<record>
  <contributors><authors><author><style>Müller, Anna</style></author><author>Okafor, Ben</author></authors></contributors>
  <titles>
    <title><style>Café hours, </style><style face="italic">naps</style><style> and β waves: a trial</style></title>
    <secondary-title>Journal of Made-up Rest</secondary-title>
  </titles>
  <pages>101-109</pages><volume>12</volume><number>3</number>
  <keywords><keyword>Sleep</keyword><keyword>Aged, 80 and over</keyword></keywords>
  <dates><year>2021</year></dates>
  <abstract>AIM: To time naps in adults.&#xD;RESULTS: Naps fell by 5% (p &lt; 0.05).</abstract>
  <electronic-resource-num>10.5555/rest.2021.12</electronic-resource-num>
</record>
<record>
  <contributors><authors><author>Peña, Carla</author></authors></contributors>
  <titles><title>Stairs &amp; "step" counts</title></titles>
  <periodical><full-title>Invented Motion</full-title></periodical>
  <pages>7</pages><volume>4</volume><dates><year>2019</year></dates>
</record>
</records></xml>
