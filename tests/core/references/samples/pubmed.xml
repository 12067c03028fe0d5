<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE PubmedArticleSet SYSTEM "pubmed.dtd">
<PubmedArticleSet xmlns:mml="http://www.w3.org/1998/Math/MathML">
<PubmedArticle><MedlineCitation><PMID>90000001</PMID>
  <Article>
    <Journal>
      <JournalIssue><Volume>12</Volume><Issue>3</Issue><PubDate><Year>2021</Year></PubDate></JournalIssue>
      <Title>Journal of Made-up Rest</Title>
    </Journal>
    <ArticleTitle>Caf&#xe9; hours, <i>naps</i> and β waves: a trial</ArticleTitle>
    <Pagination><MedlinePgn>101-109</MedlinePgn></Pagination>
    <Abstract>
      <AbstractText Label="AIM">To time naps in <b>adults</b>.</AbstractText>
      <AbstractText Label="RESULTS">Naps fell by <mml:math>
        <mml:semantics><mml:mn>5</mml:mn> <mml:mo>%</mml:mo><mml:annotation>5\%</mml:annotation></mml:semantics>
      </mml:math> (p &lt; 0.05).</AbstractText>
      <CopyrightInformation>© Nobody.</CopyrightInformation>
    </Abstract>
    <AuthorList>
      <Author><LastName>Müller</LastName><ForeName>Anna</ForeName></Author>
      <Author><LastName>Okafor</LastName><ForeName>Ben</ForeName></Author>
    </AuthorList>
  </Article>
  <MeshHeadingList><MeshHeading><DescriptorName>Sleep</DescriptorName></MeshHeading></MeshHeadingList>
  <KeywordList><Keyword>Aged, 80 and over</Keyword></KeywordList>
</MedlineCitation>
<PubmedData><ArticleIdList><ArticleId IdType="doi">10.5555/rest.2021.12</ArticleId></ArticleIdList></PubmedData>
</PubmedArticle>
<PubmedArticle><MedlineCitation><PMID>90000002</PMID>
  <Article>
    <Journal>
      <JournalIssue><Volume>4</Volume><PubDate><MedlineDate>2019 Jan-Feb</MedlineDate></PubDate></JournalIssue>
      <Title>Invented Motion</Title>
    </Journal>
    <ArticleTitle>Stairs &amp; "step" counts</ArticleTitle>
    <Pagination><StartPage>7</StartPage></Pagination>
    <AuthorList><Author><LastName>Peña</LastName><ForeName>Carla</ForeName></Author></AuthorList>
  </Article>
</MedlineCitation>
<PubmedData><ReferenceList><Reference>
  <ArticleIdList><ArticleId IdType="doi">10.5555/cited</ArticleId></ArticleIdList>
</Reference></ReferenceList></PubmedData>
</PubmedArticle>
</PubmedArticleSet>
