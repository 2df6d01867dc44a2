/** A family, a graph selector and a table format, as plugins. */
module org.example.extensions {
  requires org.bdmrf.api;

  provides org.bdmrf.family.FamilyProvider with
      org.example.extensions.VonMises;
  provides org.bdmrf.format.TableFormat with
      org.example.extensions.LtsvFormat;
  provides org.bdmrf.selection.GraphSelector with
      org.example.extensions.MajorityVote;
}
